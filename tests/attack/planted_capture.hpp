#pragma once

#include <fmt/format.h>

#include <memory>
#include <numeric>
#include <string>
#include <string_view>

#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"

namespace forsmith::testing {

/// A capture in JSON Lines of the messages "message 0", "message 1" and so on. The key is fixed for each set.
struct PlantedCapture {
  /// An empty `flaw` gives a sound signer.
  PlantedCapture(std::string_view spec, std::string_view flaw, int signatures)
      : scheme(flaw.empty() ? make_scheme(spec) : plant_flaw(make_scheme(spec), parse_flaw(flaw))),
        keys(scheme->generate(counting_bytes(scheme->sizes().seed))),
        signer(scheme->signer(keys.secret_key)) {
    for (int i = 0; i < signatures; ++i) {
      const Bytes message = to_bytes(fmt::format("message {}", i));
      add(message, signer->sign(message));
    }
  }

  /// A seed whose parts differ. Were SK.prf equal to PK.seed, R would be public.
  static Bytes counting_bytes(std::size_t count) {
    Bytes bytes(count);
    std::iota(bytes.begin(), bytes.end(), std::uint8_t{3});
    return bytes;
  }

  void add(ByteView message, ByteView signature, ByteView context = {}) {
    lines += fmt::format(R"({{"message":"{}","signature":"{}","context":"{}"}})", to_hex(message), to_hex(signature),
                         to_hex(context));
    lines += '\n';
  }

  std::unique_ptr<Scheme> scheme;
  KeyPair keys;
  std::unique_ptr<Signer> signer;
  std::string lines;
};

}  // namespace forsmith::testing
