#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/spec.hpp"
#include "support/bytes.hpp"

namespace forsmith::sphincs_plus {

enum class Family : std::uint8_t { sha2, shake, haraka, ascon, skinny };
/// SLH-DSA is SPHINCS+ 3.1 "simple" with a frame before the message, and FORS leaves read from the top bit down.
enum class Variant : std::uint8_t { slh_dsa, simple, robust };
/// The number under which a few-time part is registered. 0 is plain FORS; see few_time_part.hpp for the others.
enum class FewTimeKind : std::uint8_t;

class FewTimePart;
class OneTimeEncoding;

/// A counter of WOTS+C or FORS+C is this long, and big-endian. It is never 0.
constexpr std::size_t counter_bytes = 4;
/// A set is refused if one search for a counter takes more than 2^this tries on average.
constexpr unsigned longest_search_bits = 26;

/// The symbols are those of FIPS 205, table 2; n counts bytes.
struct Parameters {
  std::string set_name;
  Family family = Family::shake;
  Variant variant = Variant::slh_dsa;
  /// Selects `few_time_part()`.
  FewTimeKind mitigation{};
  unsigned n = 0;
  unsigned h = 0;
  unsigned d = 0;
  unsigned k = 0;
  unsigned a = 0;
  unsigned w = 0;
  /// WOTS+C: what the digits of every WOTS+ signature add up to. 0 selects the standard checksum.
  unsigned sum = 0;
  /// FORS+C: how many bits of the message digest must be zero. 0 selects the standard digest.
  unsigned z = 0;

  /// The spec in full.
  [[nodiscard]] std::string name() const;

  // A signature is the randomizer, then the few-time part, then d layers of the hypertree. A layer is a WOTS+
  // signature, a path and the encoding's trailer. The two parts decide their own sizes.
  [[nodiscard]] const FewTimePart& few_time_part() const;
  [[nodiscard]] const OneTimeEncoding& encoding() const;

  [[nodiscard]] unsigned subtree_height() const { return h / d; }
  [[nodiscard]] unsigned log2_w() const { return static_cast<unsigned>(std::countr_zero(w)); }
  [[nodiscard]] unsigned message_digits() const { return (8 * n + log2_w() - 1) / log2_w(); }
  [[nodiscard]] unsigned checksum_digits() const {
    return (static_cast<unsigned>(std::bit_width(message_digits() * (w - 1))) - 1) / log2_w() + 1;
  }
  /// `len`: the chains of a WOTS+ key.
  [[nodiscard]] unsigned chains() const;
  /// The FORS trees in a signature.
  [[nodiscard]] unsigned fors_trees() const;

  /// The randomizer is R, followed under FORS+C by its counter. With the message, it fixes the digest.
  [[nodiscard]] std::size_t randomizer_bytes() const { return n + (z > 0 ? counter_bytes : 0); }
  [[nodiscard]] std::size_t fors_tree_bytes() const { return std::size_t{n} * (a + 1); }
  [[nodiscard]] std::size_t fors_bytes() const;
  [[nodiscard]] std::size_t wots_bytes() const { return std::size_t{n} * chains(); }
  [[nodiscard]] std::size_t trailer_bytes() const;
  [[nodiscard]] std::size_t layer_bytes() const {
    return wots_bytes() + std::size_t{n} * subtree_height() + trailer_bytes();
  }
  /// The randomizer and the FORS signature come before the hypertree's.
  [[nodiscard]] std::size_t hypertree_offset() const { return randomizer_bytes() + fors_bytes(); }
  [[nodiscard]] std::size_t signature_bytes() const { return hypertree_offset() + d * layer_bytes(); }
};

[[nodiscard]] std::vector<std::string> set_names();

/// Nothing if the spec names no SPHINCS+ set. Throws InputError if its parameters are impossible.
[[nodiscard]] std::optional<Parameters> parse_parameters(const SchemeSpec& spec);

}  // namespace forsmith::sphincs_plus
