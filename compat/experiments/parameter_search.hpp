#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <utility>

#include "attack/cost/hash_counts.hpp"
#include "internal/analysis/parameter_search.hpp"

// FoundSet has gained fields. A structured binding still takes the 4 that were released.

namespace forsmith {

template <std::size_t Index, class Whole>
  requires std::same_as<std::remove_cvref_t<Whole>, FoundSet>
decltype(auto) get(Whole&& whole) {
  return std::get<Index>(std::forward_as_tuple(std::forward<Whole>(whole).set, std::forward<Whole>(whole).hashes,
                                               std::forward<Whole>(whole).subset_bits,
                                               std::forward<Whole>(whole).overuse_bits));
}

}  // namespace forsmith

template <>
struct std::tuple_size<forsmith::FoundSet> : std::integral_constant<std::size_t, 4> {};

template <std::size_t Index>
struct std::tuple_element<Index, forsmith::FoundSet> {
  using type = std::remove_reference_t<decltype(forsmith::get<Index>(std::declval<forsmith::FoundSet>()))>;
};
