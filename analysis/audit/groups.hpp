#pragma once

#include <algorithm>
#include <functional>
#include <ranges>

namespace forsmith {

/// Calls `visit` with each run of adjacent items that have the same `key`.
template <class Items, class Key, class Visit>
void for_each_group(const Items& items, const Key& key, const Visit& visit) {
  for (auto first = items.begin(); first != items.end();) {
    const auto shared = std::invoke(key, *first);
    const auto end =
        std::find_if(first, items.end(), [&](const auto& item) { return std::invoke(key, item) != shared; });
    visit(std::ranges::subrange(first, end));
    first = end;
  }
}

}  // namespace forsmith
