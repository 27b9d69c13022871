#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost/forecast.hpp"
#include "experiments/laboratory.hpp"

namespace forsmith::report {

/// Real campaigns against a scheme that was scaled down until it falls within a second.
struct RelativeRuns {
  /// The spec in full of the scheme that was scaled down.
  std::string original;
  std::string scheme;
  std::string attack;
  Forecast forecast;
  /// One for each key. The keys come from fixed seeds.
  std::vector<CampaignResult> runs{};
};

/// The scheme with the same hash, parts and node size that keeps the most of the original's shape, yet is cheap to
/// forge. Nothing if there is none.
[[nodiscard]] std::optional<std::string> scaled_down(const std::string& spec);

/// Leaves out the schemes that cannot be scaled down. `progress` is told how many schemes are done.
[[nodiscard]] std::vector<RelativeRuns> forge_relatives(const std::vector<std::string>& specs, Laboratory& laboratory,
                                                        const std::function<void(std::size_t done)>& progress = {});

}  // namespace forsmith::report
