#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "schemes/scheme.hpp"

namespace forsmith {

/// The full spec of the scheme that differs from `spec` in these keys. An empty value removes its key. Throws
/// InputError if there is no such scheme.
[[nodiscard]] std::string spec_with(std::string_view spec, const std::map<std::string, std::string>& changes);

/// Nothing if the scheme has no parameter of that name.
[[nodiscard]] std::optional<unsigned> parameter_of(const Scheme& scheme, std::string_view name);

}  // namespace forsmith
