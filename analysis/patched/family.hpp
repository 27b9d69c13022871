#pragma once

#include <optional>

#include "analysis/family.hpp"

namespace forsmith {

/// SPHINCS+ under either patch of ePrint 2021/1298.
[[nodiscard]] std::optional<Analysis> analyse_patched(const Scheme& scheme);

}  // namespace forsmith
