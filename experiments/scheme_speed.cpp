#include "experiments/scheme_speed.hpp"

#include <fmt/format.h>

#include <chrono>
#include <limits>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

template <class Work>
auto keeping_least_time(double& least_seconds, const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  auto result = work();
  least_seconds =
      std::min(least_seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  return result;
}

}  // namespace

std::vector<SchemeSpeed> measure_speeds(std::span<const Scheme* const> schemes, ByteView seed, std::size_t samples) {
  constexpr double unmeasured = std::numeric_limits<double>::infinity();
  const unsigned threads = thread_count();
  set_thread_count(1);
  std::vector<SchemeSpeed> speeds(schemes.size(), {unmeasured, unmeasured, unmeasured});
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Bytes message = to_bytes(fmt::format("message {:24}", sample));
    for (std::size_t i = 0; i < schemes.size(); ++i) {
      const Scheme& scheme = *schemes[i];
      SchemeSpeed& speed = speeds[i];
      const Bytes key_seed = RowHash(shake256()).digest({seed, message}, scheme.sizes().seed);
      const KeyPair keys = keeping_least_time(speed.keygen_seconds, [&] { return scheme.generate(key_seed); });
      const Bytes signature =
          keeping_least_time(speed.sign_seconds, [&] { return scheme.signer(keys.secret_key)->sign(message); });
      if (!keeping_least_time(speed.verify_seconds,
                              [&] { return scheme.verify(keys.public_key, message, signature); })) {
        throw EnvironmentError(fmt::format("{} rejected its own signature", scheme.name()));
      }
      speed.mean_signature_bytes += static_cast<double>(signature.size()) / static_cast<double>(samples);
    }
  }
  set_thread_count(threads);
  return speeds;
}

}  // namespace forsmith
