#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "analysis/parameter_search.hpp"

namespace forsmith {

/// The result of a search, with the fields that docs/search.md lists.
[[nodiscard]] nlohmann::ordered_json search_json(const SearchRequest& request, std::span<const FoundSet> found);

}  // namespace forsmith
