#pragma once

#include <nlohmann/json_fwd.hpp>

#include "schemes/scheme.hpp"

namespace forsmith {

/// A scheme's parameters, sizes and back ends, with the fields that docs/schemes.md lists.
[[nodiscard]] nlohmann::ordered_json scheme_json(const Scheme& scheme);

}  // namespace forsmith
