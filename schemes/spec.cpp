#include "schemes/spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {

SchemeSpec::SchemeSpec(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::size_t colon = lower.find(':');
  name_ = trimmed(std::string_view(lower).substr(0, colon));
  if (colon == std::string::npos) return;
  for (const std::string_view pair : split(std::string_view(lower).substr(colon + 1), ',')) {
    if (trimmed(pair).empty()) continue;
    const auto sides = split(pair, '=');
    if (sides.size() != 2) {
      throw InputError(fmt::format("'{}' in the scheme is not of the form key=value", printable(trimmed(pair))));
    }
    if (!values_.emplace(trimmed(sides[0]), trimmed(sides[1])).second) {
      throw InputError(fmt::format("the scheme gives '{}' twice", printable(trimmed(sides[0]))));
    }
  }
}

void SchemeSpec::allow_keys(const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : values_) {
    if (std::ranges::find(keys, key) == keys.end()) {
      throw InputError(fmt::format("{} has no parameter '{}', only {}{}", name_, printable(key), join(keys, ", "),
                                   did_you_mean(key, keys)));
    }
  }
}

std::optional<std::string> SchemeSpec::text(std::string_view key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

std::optional<unsigned> SchemeSpec::number(std::string_view key, unsigned least, unsigned most) const {
  const std::optional<std::string> typed = text(key);
  if (!typed) return std::nullopt;
  unsigned value = 0;
  const char* const end = typed->data() + typed->size();
  const auto [stop, error] = std::from_chars(typed->data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) {
    throw InputError(fmt::format("{}={} is not a whole number from {} to {}", key, printable(*typed), least, most));
  }
  return value;
}

void require_equal_layers(unsigned h, unsigned d) {
  if (h % d != 0) {
    throw InputError(
        fmt::format("d={} does not divide h={}; d={} does", d, h, nearest_layer_count(h, std::max(h / d, 1U))));
  }
  if (h / d > tallest_tree) {
    throw InputError(
        fmt::format("h={},d={} gives subtrees of height {}, but h/d is at most {}", h, d, h / d, tallest_tree));
  }
}

unsigned nearest_layer_count(unsigned h, unsigned usual_subtree_height) {
  const auto distance = [&](unsigned height) {
    return std::max(height, usual_subtree_height) - std::min(height, usual_subtree_height);
  };
  unsigned best = 1;
  for (unsigned height = 2; height <= tallest_tree; ++height) {
    if (h % height == 0 && distance(height) < distance(best)) best = height;
  }
  return h / best;
}

}  // namespace forsmith
