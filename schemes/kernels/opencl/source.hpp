#pragma once

#include <string>

#include "schemes/sieve/plan.hpp"

namespace forsmith::opencl {

/// A plan as a device runs it. Drivers keep programs on disk, so all that may be secret is in `given`, and `text`
/// depends only on where the plan's words come from and which are zero.
struct Source {
  std::string text;
  /// The kernel's first argument.
  Bytes given;
};

/// The size of the words that the plan's function computes on, or 0 if no device runs this plan.
[[nodiscard]] std::size_t element_bytes(const SievePlan& plan);

/// For a device that takes `width` candidates in each work item: 1, 2, 4, 8 or 16.
[[nodiscard]] Source write_source(const SievePlan& plan, unsigned width);

}  // namespace forsmith::opencl
