#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <utility>

#include "internal/analysis/cost/hash_counts.hpp"
#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

// HashCounts has gained fields. A structured binding still takes the 4 that were released.

namespace forsmith {

template <std::size_t Index, class Whole>
  requires std::same_as<std::remove_cvref_t<Whole>, HashCounts>
decltype(auto) get(Whole&& whole) {
  return std::get<Index>(std::forward_as_tuple(std::forward<Whole>(whole).keygen, std::forward<Whole>(whole).sign,
                                               std::forward<Whole>(whole).cached_sign,
                                               std::forward<Whole>(whole).verify));
}

}  // namespace forsmith

template <>
struct std::tuple_size<forsmith::HashCounts> : std::integral_constant<std::size_t, 4> {};

template <std::size_t Index>
struct std::tuple_element<Index, forsmith::HashCounts> {
  using type = std::remove_reference_t<decltype(forsmith::get<Index>(std::declval<forsmith::HashCounts>()))>;
};
