#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "analysis/cost/hash_counts.hpp"

namespace forsmith {

/// A cost of a parameter set, which a search can limit or draw its front over.
struct SetCost {
  std::string_view name;
  /// Null for the size of a signature.
  double HashCounts::* operation = nullptr;
  /// Whether the operation is counted in calls of the primitive, or in hashes.
  bool counts_calls = false;

  /// The name with another character between its words.
  [[nodiscard]] std::string name_with(char separator) const;
  [[nodiscard]] double of(std::size_t signature_bytes, const HashCounts& hashes, const HashCounts& calls) const {
    return operation == nullptr ? static_cast<double>(signature_bytes) : (counts_calls ? calls : hashes).*operation;
  }
};

/// The size, then each operation in hashes, then each in calls.
[[nodiscard]] std::span<const SetCost> set_costs();

/// Takes any letter case, and `_` for `-`. Throws InputError for an unknown name.
[[nodiscard]] const SetCost& find_set_cost(std::string_view name);

}  // namespace forsmith
