#pragma once

#include <optional>

#include "analysis/family.hpp"

namespace forsmith {

/// SPHINCS-256 and its variants, whose few-time keys are HORST keys.
[[nodiscard]] std::optional<Analysis> analyse_sphincs256(const Scheme& scheme);

}  // namespace forsmith
