#pragma once

#include <memory>
#include <string_view>

#include "schemes/catalogue.hpp"

namespace forsmith {

/// Like `make_scheme`, for a spec with or without a mitigation.
[[nodiscard]] std::unique_ptr<Scheme> make_any_scheme(std::string_view spec, Backend backend = Backend::fastest);

/// The scheme's spec, without the values that its named set has anyway.
[[nodiscard]] std::string shortest_spec(const Scheme& scheme);

}  // namespace forsmith
