#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith::sphincs_plus {

/// Group `index` of `bits` bits (at most 32), counted from the top bit of the first byte, or from its bottom bit.
[[nodiscard]] inline std::uint32_t bit_group(const std::uint8_t* bytes, unsigned bits, unsigned index, bool top_first) {
  const unsigned start = bits * index;
  const unsigned span = (start % 8 + bits + 7) / 8;
  std::uint64_t window = 0;
  if (top_first) {
    window = load_big_endian(bytes + start / 8, span) >> (8 * span - start % 8 - bits);
  } else {
    for (unsigned i = span; i-- > 0;) window = window << 8U | bytes[start / 8 + i];
    window >>= start % 8;
  }
  return static_cast<std::uint32_t>(window & low_mask(bits));
}

/// How the output of H_msg names a leaf of each FORS tree, then an instance (FIPS 205, Algorithm 19).
class DigestLayout {
 public:
  explicit DigestLayout(const Parameters& parameters)
      : trees_(parameters.fors_trees()),
        a_(parameters.a),
        tree_bits_(parameters.h - parameters.subtree_height()),
        leaf_bits_(parameters.subtree_height()),
        top_first_(parameters.variant == Variant::slh_dsa) {}

  [[nodiscard]] std::size_t leaves_bytes() const { return bytes_for_bits(std::size_t{trees_} * a_); }
  [[nodiscard]] std::size_t instance_bytes() const { return bytes_for_bits(tree_bits_) + bytes_for_bits(leaf_bits_); }
  [[nodiscard]] std::size_t bytes() const { return leaves_bytes() + instance_bytes(); }
  [[nodiscard]] bool reads_top_bit_first() const { return top_first_; }

  [[nodiscard]] std::uint32_t leaf(const std::uint8_t* digest, unsigned tree) const {
    return bit_group(digest, a_, tree, top_first_);
  }
  [[nodiscard]] std::vector<std::uint32_t> leaves(const std::uint8_t* digest) const {
    std::vector<std::uint32_t> all(trees_);
    for (unsigned tree = 0; tree < trees_; ++tree) all[tree] = leaf(digest, tree);
    return all;
  }

  /// From the `instance_bytes()` that follow the leaves.
  [[nodiscard]] Position read_instance(const std::uint8_t* field) const {
    const std::size_t tree_bytes = bytes_for_bits(tree_bits_);
    const std::uint64_t leaf = load_big_endian(field + tree_bytes, bytes_for_bits(leaf_bits_)) & low_mask(leaf_bits_);
    return {load_big_endian(field, tree_bytes) & low_mask(tree_bits_), static_cast<std::uint32_t>(leaf)};
  }
  [[nodiscard]] Position instance(const std::uint8_t* digest) const { return read_instance(digest + leaves_bytes()); }

 private:
  unsigned trees_;
  unsigned a_;
  unsigned tree_bits_;
  unsigned leaf_bits_;
  bool top_first_;
};

}  // namespace forsmith::sphincs_plus
