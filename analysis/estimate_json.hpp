#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "analysis/estimate.hpp"

namespace forsmith {

/// One of the counts in `HashCounts`: the start of its JSON fields, and its name for people.
struct EstimatedOperation {
  std::string_view field;
  std::string_view label;
  double HashCounts::* count;
};
inline constexpr std::array<EstimatedOperation, 6> estimated_operations = {
    {{"keygen", "make a key", &HashCounts::keygen},
     {"sign", "sign", &HashCounts::sign},
     {"sign_p999", "sign, at the 99.9th percentile", &HashCounts::sign_p999},
     {"cached_sign", "sign, with the hypertree stored", &HashCounts::cached_sign},
     {"verify", "verify", &HashCounts::verify},
     {"worst_verify", "verify, at worst", &HashCounts::worst_verify}}};

/// The fields that docs/parameters.md lists. With `required_bits` it has `requirement_met` too.
[[nodiscard]] nlohmann::ordered_json to_json_object(const Estimate& result, std::optional<double> required_bits = {});

}  // namespace forsmith
