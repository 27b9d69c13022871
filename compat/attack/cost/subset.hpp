#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <utility>

#include "internal/analysis/cost/subset.hpp"

// ForsShape has gained fields. A structured binding still takes the 3 that were released.

namespace forsmith {

template <std::size_t Index, class Whole>
  requires std::same_as<std::remove_cvref_t<Whole>, ForsShape>
decltype(auto) get(Whole&& whole) {
  return std::get<Index>(
      std::forward_as_tuple(std::forward<Whole>(whole).h, std::forward<Whole>(whole).k, std::forward<Whole>(whole).a));
}

}  // namespace forsmith

template <>
struct std::tuple_size<forsmith::ForsShape> : std::integral_constant<std::size_t, 3> {};

template <std::size_t Index>
struct std::tuple_element<Index, forsmith::ForsShape> {
  using type = std::remove_reference_t<decltype(forsmith::get<Index>(std::declval<forsmith::ForsShape>()))>;
};
