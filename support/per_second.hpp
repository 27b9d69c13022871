#pragma once

#include <string_view>

#include "support/errors.hpp"
#include "support/quantity.hpp"

namespace forsmith {

/// A rate above 0, as `parse_rate` reads it or as a bare number of events a second.
[[nodiscard]] inline double parse_per_second(std::string_view text) {
  const double rate = text.find('/') == std::string_view::npos ? parse_number(text) : parse_rate(text);
  if (rate <= 0) throw InputError("a rate must be above 0");
  return rate;
}

}  // namespace forsmith
