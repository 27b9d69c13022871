#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/position_hash.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// One signature's use of a bottom-layer WOTS+ key.
struct WotsUse {
  std::uint64_t query = 0;
  /// The leaf that the signature opens in its last FORS tree.
  std::uint32_t last_leaf = 0;
  /// The FORS public key that was signed.
  std::array<std::uint8_t, 32> value{};
};

/// A key that has signed two values or more.
struct ReusedKey {
  sphincs_plus::Position position;
  WotsUse first;
  /// For each chain, the earliest node revealed and the query that revealed it.
  std::vector<unsigned> lowest;
  std::vector<std::uint64_t> sources;
  /// The chance that a random value can be signed.
  double chance = 0;
};

/// What the signatures seen so far reveal of the bottom layer's WOTS+ keys.
class ReusedKeys {
 public:
  /// About how much memory each signature takes here.
  static constexpr double bytes_per_use = 112;

  explicit ReusedKeys(const sphincs_plus::Parameters& set) : set_(&set) {}

  /// Whether the key had signed another value before.
  bool add(const sphincs_plus::Position& position, const WotsUse& use);

  /// In the order of their first reuse.
  [[nodiscard]] const std::vector<ReusedKey>& all() const { return reused_; }
  [[nodiscard]] std::optional<std::size_t> find(const sphincs_plus::Position& position) const;
  /// The key that can sign the most, if any is reused.
  [[nodiscard]] std::optional<std::size_t> best() const { return best_; }
  /// With `extra-tree`, the best key's chance. Otherwise a try lands on a random key.
  [[nodiscard]] double success_per_try() const;

  [[nodiscard]] bool can_sign(const ReusedKey& key, const std::uint8_t* value) const;

 private:
  const sphincs_plus::Parameters* set_;
  std::unordered_map<sphincs_plus::Position, WotsUse, PositionHash> first_uses_;
  std::unordered_map<sphincs_plus::Position, std::size_t, PositionHash> places_;
  std::vector<ReusedKey> reused_;
  std::optional<std::size_t> best_;
};

}  // namespace forsmith
