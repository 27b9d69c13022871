#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/scheme.hpp"

namespace forsmith {

/// Every named set.
[[nodiscard]] std::vector<std::string> scheme_names();

/// The scheme that `NAME[:key=value,...]` describes. For a spec that may have a mitigation, see `make_any_scheme`.
[[nodiscard]] std::unique_ptr<Scheme> make_scheme(std::string_view spec, Backend backend = Backend::fastest);

}  // namespace forsmith
