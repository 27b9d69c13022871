#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "schemes/scheme.hpp"

namespace forsmith::oracle {

/// The conditions under which a key signs. An oracle's state keeps them, so that a restart cannot loosen them unasked.
struct SigningTerms {
  Bytes public_key{};
  /// Once true it stays true, since the signatures already issued cannot be had again.
  bool hedged = false;
  std::optional<std::uint64_t> budget{};
  /// The security that the budget must leave.
  std::optional<double> required_bits{};
  /// The flaw that is planted in the signer, or empty.
  std::string flaw{};
  /// A hash of the secret key, or empty for an outside signer. The public key does not cover SK.prf, and with another
  /// SK.prf every message would get a second signature for free.
  Bytes secret_key_hash{};

  bool operator==(const SigningTerms&) const = default;

  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static SigningTerms decode(std::string_view text);
};

/// The terms for a start that asks for `wanted`, given those that are `stored`. The stored requirement is kept unless
/// another is given. The stored budget is kept only if neither a budget nor a requirement is given. A requirement
/// always caps the budget. Throws InputError if no budget meets the requirement.
[[nodiscard]] SigningTerms settle_terms(const Scheme& scheme, const SigningTerms& stored, SigningTerms wanted);

}  // namespace forsmith::oracle
