#pragma once

#include <optional>

#include "analysis/family.hpp"

namespace forsmith {

/// Picnic and its variants. No attack on them makes a query.
[[nodiscard]] std::optional<Analysis> analyse_picnic(const Scheme& scheme);

}  // namespace forsmith
