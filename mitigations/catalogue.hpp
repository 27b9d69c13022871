#pragma once

#include <memory>
#include <string_view>

#include "schemes/catalogue.hpp"

namespace forsmith {

/// Like `make_scheme`, for a spec with or without a mitigation.
[[nodiscard]] std::unique_ptr<Scheme> make_any_scheme(std::string_view spec, Backend backend = Backend::fastest);

}  // namespace forsmith
