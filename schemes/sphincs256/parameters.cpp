#include "schemes/sphincs256/parameters.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace forsmith::sphincs256 {
namespace {

constexpr std::array<std::string_view, 2> family_names = {"sphincs-256", "sphincs-simpira"};

}  // namespace

std::string Parameters::name() const {
  return fmt::format("{}:h={},d={},k={},a={}", family_names.at(static_cast<std::size_t>(family)), h, d, k, a);
}

std::vector<std::string> set_names() { return {family_names.begin(), family_names.end()}; }

std::optional<Parameters> parse_parameters(const SchemeSpec& spec) {
  constexpr unsigned tallest_hypertree = 8 * instance_bytes;
  const auto* const found = std::ranges::find(family_names, spec.name());
  if (found == family_names.end()) return std::nullopt;
  spec.allow_keys({"h", "d", "k", "a"});
  Parameters set{.family = static_cast<Family>(found - family_names.begin())};
  const unsigned usual_subtree_height = set.subtree_height();
  set.h = spec.number("h", 1, tallest_hypertree).value_or(set.h);
  set.d = spec.number("d", 1, tallest_hypertree).value_or(nearest_layer_count(set.h, usual_subtree_height));
  set.k = spec.number("k", 1, 128).value_or(set.k);
  set.a = spec.number("a", 1, tallest_tree).value_or(set.a);
  require_equal_layers(set.h, set.d);
  return set;
}

}  // namespace forsmith::sphincs256
