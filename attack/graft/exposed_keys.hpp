#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/flaws/pooled_secrets.hpp"
#include "schemes/sphincs_plus/one_time_encoding.hpp"

namespace forsmith {

/// The earliest known node of each chain of one WOTS+ key.
struct ExposedKey {
  /// Empty until a valid signature by the key is seen, since only that shows where the chains run.
  Bytes nodes;
  /// The step of each of those nodes on its chain.
  sphincs_plus::Digits lowest;
  /// The query that gave the first valid signature. A forgery copies its path and its upper layers.
  std::uint64_t valid_query = 0;
  /// Chain nodes from invalid signatures, which wait for a valid one.
  std::vector<Bytes> waiting;
  /// Hashes of the sets of chain nodes that were taken in, so that none is located twice.
  std::vector<std::size_t> seen;
};

/// What signatures, valid or not, have revealed of the WOTS+ keys on any layer.
class ExposedKeys {
 public:
  explicit ExposedKeys(const sphincs_plus::HashSuite& suite) : suite_(&suite) {}

  /// Takes one layer's chain nodes. `digits` are their steps, or empty if the signature is invalid. Returns whether a
  /// key that was already known can now sign more.
  bool add(const sphincs_plus::Position& position, std::uint64_t query, ByteView nodes, ByteView digits);

  /// The reused key that is cheapest to graft on, if there is one.
  [[nodiscard]] const std::optional<sphincs_plus::Position>& best() const { return best_; }
  /// `graft_bits` of that key: log2 of the tries that a forgery needs. It is infinite if there is none.
  [[nodiscard]] double best_bits() const { return best_bits_; }
  /// Null unless a valid signature by the key was seen.
  [[nodiscard]] const ExposedKey* find(const sphincs_plus::Position& position) const;

 private:
  /// Keeps those of the nodes that lie earlier in the key's chains than the known ones. Returns whether any did.
  bool take_earlier(const sphincs_plus::Position& position, ExposedKey& key, ByteView nodes) const;

  const sphincs_plus::HashSuite* suite_;
  std::unordered_map<sphincs_plus::Position, ExposedKey, PositionHash> keys_;
  std::optional<sphincs_plus::Position> best_;
  double best_bits_ = std::numeric_limits<double>::infinity();
};

}  // namespace forsmith
