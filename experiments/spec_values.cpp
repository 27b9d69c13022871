#include "experiments/spec_values.hpp"

#include <fmt/format.h>

#include <vector>

#include "schemes/catalogue.hpp"
#include "support/text.hpp"

namespace forsmith {

std::string spec_with(std::string_view spec, const std::map<std::string, std::string>& changes) {
  const std::string full = make_scheme(spec)->name();
  const std::size_t colon = full.find(':');
  std::vector<std::string> pairs;
  if (colon != std::string::npos) {
    for (const std::string_view pair : split(std::string_view(full).substr(colon + 1), ',')) {
      if (!changes.contains(std::string(pair.substr(0, pair.find('='))))) pairs.emplace_back(pair);
    }
  }
  for (const auto& [key, value] : changes) {
    if (!value.empty()) pairs.push_back(fmt::format("{}={}", key, value));
  }
  return make_scheme(fmt::format("{}{}{}", full.substr(0, colon), pairs.empty() ? "" : ":", join(pairs, ",")))->name();
}

std::optional<unsigned> parameter_of(const Scheme& scheme, std::string_view name) {
  for (const auto& [key, value] : scheme.parameters()) {
    if (key == name) return static_cast<unsigned>(value);
  }
  return std::nullopt;
}

}  // namespace forsmith
