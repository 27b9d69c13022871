#include "analysis/audit/node_sample.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "analysis/audit/chance.hpp"
#include "analysis/audit/groups.hpp"

namespace forsmith {

void NodeSample::add(const Sighting& sighting, std::size_t capacity) {
  sightings_.push_back(sighting);
  if (sightings_.size() < capacity) return;
  compact();
  // Leaving a quarter free keeps the sorting to a few times for each sighting.
  while (4 * sightings_.size() > 3 * capacity) {
    highest_ /= 2;
    while (!sightings_.empty() && !wants(sightings_.back().fingerprint)) sightings_.pop_back();
  }
}

void NodeSample::compact() {
  std::ranges::sort(sightings_, {},
                    [](const Sighting& one) { return std::tuple(one.fingerprint, one.place, one.signature); });
  const auto in_place = [](const Sighting& one) { return std::pair(one.fingerprint, one.place); };
  sightings_.erase(std::ranges::unique(sightings_, {}, in_place).begin(), sightings_.end());
}

double NodeSample::for_each_repeat(const std::function<void(const Sighting&, const Sighting&)>& visit) {
  compact();
  for_each_group(sightings_, &Sighting::fingerprint, [&](const auto& group) {
    const auto first = std::ranges::min_element(group, {}, &Sighting::signature);
    for (auto other = group.begin(); other != group.end(); ++other) {
      if (other != first) visit(*first, *other);
    }
  });
  // The kept fingerprints lie in a share of the range, so two of them are equal that much more often.
  const auto count = static_cast<double>(sightings_.size());
  return count * (count - 1) / 2 * chance_of_equal_fingerprints(node_bytes_) / share();
}

}  // namespace forsmith
