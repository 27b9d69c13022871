#include "experiments/runner/run_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::array<std::string_view, 5> run_kind_names = {"forgery", "mitigations", "speed", "circuit", "tries"};

}  // namespace

std::string_view run_kind_name(RunKind kind) { return run_kind_names.at(static_cast<std::size_t>(kind)); }

RunKind parse_run_kind(std::string_view text) {
  const auto* const found = std::ranges::find(run_kind_names, lower_case(trimmed(text)));
  if (found != run_kind_names.end()) return static_cast<RunKind>(found - run_kind_names.begin());
  throw InputError(fmt::format("'{}' is not forgery, mitigations, tries, speed or circuit", printable(text)));
}

}  // namespace forsmith
