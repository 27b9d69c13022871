#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "attack/campaign/result.hpp"
#include "attack/campaign/store/store.hpp"
#include "attack/core/disclosure.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

/// The query whose signature supplied one leaf or one chain node of a forgery.
struct ValueSource {
  /// What the forgery needs.
  Disclosure::Value needed{};
  /// What the query showed: the same leaf, or a step no later than the needed one.
  std::uint32_t shown = 0;
  std::uint64_t query = 0;
  /// Empty for a capture, whose messages the campaign does not keep. `query` then counts its signatures from 0.
  std::optional<Bytes> message{};
};

/// How much was known after some queries.
struct CoveragePoint {
  std::uint64_t queries = 0;
  /// Of the values that the forgery needs.
  std::size_t needed_known = 0;
  /// The share of all the key's leaves or chain nodes.
  double share_known = 0;
};

/// How a forgery was made, as the campaign's records show it.
struct Explanation {
  /// The campaign's result, with no forgeries in it.
  CampaignResult campaign{};
  /// Counted from 1, as the files are.
  std::size_t target = 1;
  Forgery forgery{};
  Bytes randomizer{};
  ForgeryRecipe recipe{};
  /// One for each value that the recipe needs, in its order.
  std::vector<ValueSource> sources{};
  /// How many recorded signatures showed values of the forgery's key.
  std::uint64_t signatures_on_key = 0;
  /// A point for each query that showed something new, thinned to a few hundred.
  std::vector<CoveragePoint> coverage{};
  /// Every leaf that was opened, or for each chain its earliest known step.
  std::vector<Disclosure::Value> known{};
};

/// Explains the forgery of a target, which is verified first. Throws InputError if it has none, or if the attack keeps
/// no record of what signatures show. It reads all the campaign's records twice.
[[nodiscard]] Explanation explain_forgery(const CampaignAddress& address, std::size_t target = 1,
                                          Backend backend = Backend::fastest);

/// A query that showed something of use to the attack: leaves of a few-time key that it follows, or earlier chain nodes
/// of a WOTS+ key that had signed before.
struct Collision {
  Disclosure shown{};
  /// As in `ValueSource`.
  std::optional<Bytes> message{};
};

struct CollisionList {
  /// In the order of the queries.
  std::vector<Collision> first{};
  std::uint64_t total = 0;
};

[[nodiscard]] CollisionList list_collisions(const CampaignAddress& address, std::size_t most,
                                            Backend backend = Backend::fastest);

}  // namespace forsmith
