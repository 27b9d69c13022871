#include "experiments/report/document.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "support/quantity.hpp"

namespace forsmith::report {

std::string_view basis_name(Basis basis) {
  constexpr std::array<std::string_view, 6> names = {"", "measured", "simulated", "extrapolated", "computed", "quoted"};
  return names.at(static_cast<std::size_t>(basis));
}

std::string_view outcome_name(KeyOutcome outcome) {
  constexpr std::array<std::string_view, 3> names = {"falls", "flawed", "holds"};
  return names.at(static_cast<std::size_t>(outcome));
}

Cell count_cell(double count) { return {format_count(count), std::round(count)}; }
Cell time_cell(double seconds) { return {format_seconds(seconds), seconds}; }
Cell bits_cell(double bits, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return {fmt::format("{:.{}f}", std::floor(bits * scale) / scale, decimals), bits};
}
Cell fixed_cell(double number, int decimals, std::string_view suffix) {
  return {fmt::format("{:.{}f}{}", number, decimals, suffix), number};
}

std::string Heading::label() const {
  return basis == Basis::none ? title : fmt::format("{} ({})", title, basis_name(basis));
}

}  // namespace forsmith::report
