#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/prehash.hpp"

namespace forsmith {

/// What a key or a certificate says of its signatures.
struct Algorithm {
  /// A named set; or else libcrypto's name for the algorithm, or its object identifier.
  std::string name{};
  /// Given if the identifier is one of HashSLH-DSA's.
  std::optional<Prehash> prehash{};
};

/// Knows RFC 9909's identifiers for SLH-DSA and HashSLH-DSA, and oqs-provider's for SPHINCS+ 3.1, as dotted numbers.
[[nodiscard]] std::optional<Algorithm> identified_algorithm(std::string_view identifier);
/// The named sets that `identified_algorithm` can return.
[[nodiscard]] std::vector<std::string> identified_sets();
[[nodiscard]] bool is_identified_set(std::string_view name);
/// RFC 9909's identifier for the pure form of a set of FIPS 205. Nothing for any other set.
[[nodiscard]] std::optional<std::string> pure_identifier(std::string_view set_name);

/// The other sets of SLH-DSA and SPHINCS+ whose keys and signatures are as long as this one's, so that only verifying
/// tells them apart.
[[nodiscard]] std::vector<std::string> lookalike_sets(std::string_view set_name);

}  // namespace forsmith
