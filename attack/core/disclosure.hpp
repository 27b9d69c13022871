#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "schemes/sphincs_plus/address.hpp"

namespace forsmith {

/// A key's number on its layer of the hypertree, which may need more than 64 bits.
using InstanceNumber = __uint128_t;

[[nodiscard]] inline InstanceNumber instance_number(const sphincs_plus::Position& key, unsigned subtree_height) {
  return InstanceNumber{key.tree} << subtree_height | key.leaf;
}

/// Which of one key's secret values a signature shows.
struct Disclosure {
  enum class Kind : std::uint8_t {
    /// Leaves of a few-time key. A value is a tree and one of its leaves.
    leaves,
    /// Nodes of a WOTS+ key. A value is a chain and a step on it, which also gives away every later step.
    chains
  };
  struct Value {
    std::uint32_t row = 0;
    std::uint32_t position = 0;
  };

  Kind kind = Kind::leaves;
  std::uint64_t query = 0;
  /// Empty if every query asks for the message of query 0, and so meets the same key.
  std::optional<InstanceNumber> instance{};
  unsigned layer = 0;
  std::vector<Value> values{};

  /// Makes the values one for each row, in order.
  template <class Positions>
  void set_positions(const Positions& positions) {
    values.clear();
    for (const auto position : positions) values.push_back({static_cast<std::uint32_t>(values.size()), position});
  }
};

using DisclosureVisit = std::function<void(const Disclosure&)>;

/// The secret values that a forgery is made of.
struct ForgeryRecipe {
  /// What the forgery itself shows. Its `query` is unused.
  Disclosure needs{};
  /// The key's trees or chains, and the leaves or steps of each.
  std::uint32_t rows = 0;
  std::uint64_t positions = 0;
  /// A few sentences on how the attack came by the forgery.
  std::string method{};
  /// The signer uses the same secrets at every instance, so any query may supply one.
  bool secrets_are_shared = false;
  /// The records hold only the values that some target needs, and so do not tell how much of the key is known.
  bool records_are_partial = false;
};

}  // namespace forsmith
