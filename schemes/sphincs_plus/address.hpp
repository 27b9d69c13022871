#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "support/rows.hpp"

namespace forsmith::sphincs_plus {

/// A WOTS+ key of the hypertree. On layer 0 it also names the FORS key that it signs, an *instance*.
struct Position {
  std::uint64_t tree = 0;
  std::uint32_t leaf = 0;
  std::uint32_t layer = 0;

  bool operator==(const Position&) const = default;

  /// The key that signs the root of this one's tree.
  [[nodiscard]] Position above(unsigned subtree_height) const {
    return {tree >> subtree_height, static_cast<std::uint32_t>(tree & low_mask(subtree_height)), layer + 1};
  }
};

/// ADRS (FIPS 205, section 4.2), in its 32-byte form.
class Address {
 public:
  /// The last type is not in the standard. WOTS+C uses it to hash a node with its counter.
  enum class Type : std::uint8_t {
    wots_hash,
    wots_public_key,
    tree,
    fors_tree,
    fors_roots,
    wots_prf,
    fors_prf,
    wots_counter
  };
  static constexpr std::size_t size = 32;

  Address() = default;
  /// `major` is the chain or the height in a tree; `minor` is the step in that chain or the index at that height.
  Address(Type type, const Position& position, std::uint32_t major = 0, std::uint32_t minor = 0) {
    store_big_endian(std::uint64_t{position.layer} << 32U, bytes_.data(), 8);
    store_big_endian(position.tree, bytes_.data() + 8, 8);
    store_big_endian(std::uint64_t{static_cast<std::uint8_t>(type)} << 32U | position.leaf, bytes_.data() + 16, 8);
    set(major, minor);
  }

  void set(std::uint32_t major, std::uint32_t minor) {
    store_big_endian(std::uint64_t{major} << 32U | minor, bytes_.data() + 24, 8);
  }
  [[nodiscard]] Type type() const { return static_cast<Type>(bytes_[19]); }
  void set_type(Type type) { bytes_[19] = static_cast<std::uint8_t>(type); }
  /// A chain has fewer than 256 steps.
  void next_step() { ++bytes_.back(); }

 private:
  std::array<std::uint8_t, size> bytes_{};
};
static_assert(sizeof(Address) == Address::size);

using Addresses = std::span<const Address>;

[[nodiscard]] inline Rows as_rows(Addresses addresses) {
  return packed(reinterpret_cast<const std::uint8_t*>(addresses.data()), Address::size);
}

}  // namespace forsmith::sphincs_plus
