#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schemes/spec.hpp"

namespace forsmith::sphincs256 {

constexpr std::size_t node_bytes = 32;
/// A signature starts with R and the number of its HORST instance.
constexpr std::size_t instance_bytes = 8;
constexpr std::size_t prefix_bytes = node_bytes + instance_bytes;

constexpr unsigned wots_chains = 67;
constexpr unsigned chain_steps = 15;
constexpr std::size_t wots_bytes = wots_chains * node_bytes;
constexpr unsigned l_tree_height = 7;

/// Where the node hashes F and H come from.
enum class Family : std::uint8_t { chacha, simpira };

/// The defaults are the published set.
struct Parameters {
  Family family = Family::chacha;
  unsigned h = 60;  ///< Height of the hypertree
  unsigned d = 12;  ///< Its layers
  unsigned k = 32;  ///< HORST leaves that a signature reveals
  unsigned a = 16;  ///< Height of a HORST tree

  [[nodiscard]] std::string name() const;

  [[nodiscard]] unsigned subtree_height() const { return h / d; }
  /// A signature holds all 2^x nodes that lie x levels below HORST's root. This x makes it shortest.
  [[nodiscard]] unsigned crown_height() const { return std::min(a, static_cast<unsigned>(std::bit_width(k))); }
  [[nodiscard]] unsigned path_height() const { return a - crown_height(); }

  /// Two masks for each level of a tree, and never fewer than the published keys hold.
  [[nodiscard]] std::size_t masks_bytes() const {
    return 2 * node_bytes * std::max({Parameters().a, a, l_tree_height + subtree_height()});
  }
  [[nodiscard]] std::size_t secret_key_bytes() const { return masks_bytes() + 2 * node_bytes; }
  [[nodiscard]] std::size_t public_key_bytes() const { return masks_bytes() + node_bytes; }

  [[nodiscard]] std::size_t crown_bytes() const { return node_bytes << crown_height(); }
  /// A HORST secret and its path to the crown.
  [[nodiscard]] std::size_t opening_bytes() const { return (1 + path_height()) * node_bytes; }
  [[nodiscard]] std::size_t openings_offset() const { return prefix_bytes + crown_bytes(); }
  [[nodiscard]] std::size_t hypertree_offset() const { return openings_offset() + k * opening_bytes(); }
  [[nodiscard]] std::size_t layer_bytes() const { return wots_bytes + subtree_height() * node_bytes; }
  [[nodiscard]] std::size_t signature_bytes() const { return hypertree_offset() + d * layer_bytes(); }
};

[[nodiscard]] std::vector<std::string> set_names();

/// Nothing if the spec names another family. Throws InputError for impossible values.
[[nodiscard]] std::optional<Parameters> parse_parameters(const SchemeSpec& spec);

}  // namespace forsmith::sphincs256
