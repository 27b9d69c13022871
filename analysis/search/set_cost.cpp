#include "analysis/search/set_cost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {

std::string SetCost::name_with(char separator) const {
  std::string words(name);
  std::ranges::replace(words, '-', separator);
  return words;
}

std::span<const SetCost> set_costs() {
  static constexpr std::array<SetCost, 13> costs = {{
      {"signature-bytes"},
      {"keygen-hashes", &HashCounts::keygen},
      {"sign-hashes", &HashCounts::sign},
      {"sign-p999-hashes", &HashCounts::sign_p999},
      {"cached-sign-hashes", &HashCounts::cached_sign},
      {"verify-hashes", &HashCounts::verify},
      {"worst-verify-hashes", &HashCounts::worst_verify},
      {"keygen-calls", &HashCounts::keygen, true},
      {"sign-calls", &HashCounts::sign, true},
      {"sign-p999-calls", &HashCounts::sign_p999, true},
      {"cached-sign-calls", &HashCounts::cached_sign, true},
      {"verify-calls", &HashCounts::verify, true},
      {"worst-verify-calls", &HashCounts::worst_verify, true},
  }};
  return costs;
}

const SetCost& find_set_cost(std::string_view name) {
  std::string wanted = lower_case(trimmed(name));
  std::ranges::replace(wanted, '_', '-');
  std::vector<std::string> names;
  for (const SetCost& cost : set_costs()) {
    if (names.emplace_back(cost.name) == wanted) return cost;
  }
  throw InputError(fmt::format("unknown cost '{}'; the costs are {}", printable(name), join(names, ", ")));
}

}  // namespace forsmith
