#include "analysis/search/json.hpp"

#include <cstdint>
#include <nlohmann/json.hpp>

namespace forsmith {
namespace {

nlohmann::ordered_json found_set_json(const FoundSet& found, const std::vector<Requirement>& overuse) {
  const sphincs_plus::Parameters& set = found.set;
  nlohmann::ordered_json json = {{"scheme", set.name()}, {"n", set.n}, {"h", set.h}, {"d", set.d},
                                 {"k", set.k},           {"a", set.a}, {"w", set.w}};
  if (set.sum > 0) json["sum"] = set.sum;
  if (set.z > 0) json["z"] = set.z;
  for (const SetCost& cost : set_costs())
    json[cost.name_with('_')] = static_cast<std::uint64_t>(found.whole_cost(cost));
  json["call_unit"] = found.calls.unit;
  json["subset_bits"] = found.subset_bits;
  json["security_bits"] = found.security_bits;
  if (found.overuse_bits) json["overuse_bits"] = *found.overuse_bits;
  for (std::size_t i = 0; i < overuse.size(); ++i) {
    json["overuse"].push_back({{"signatures", overuse[i].signatures},
                               {"bits", overuse[i].bits},
                               {"security_bits", found.overuse_security_bits.at(i)}});
  }
  return json;
}

}  // namespace

nlohmann::ordered_json search_json(const SearchRequest& request, std::span<const FoundSet> found) {
  nlohmann::ordered_json sets = nlohmann::ordered_json::array();
  for (const FoundSet& one : found) sets.push_back(found_set_json(one, request.overuse_conditions()));
  return {{"signatures", request.security.signatures}, {"bits", request.security.bits}, {"sets", sets}};
}

}  // namespace forsmith
