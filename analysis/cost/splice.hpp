#pragma once

#include <cstddef>

#include "analysis/cost/subset.hpp"

namespace forsmith {

// `splice` queries until every leaf of every target is revealed. The model is exact for one target. For more it
// counts the distinct leaves and instances that they are expected to name, and takes instances as independent.

/// The mean number of queries until the last target is forged.
double splice_mean_queries(const ForsShape& shape, std::size_t targets);

/// The fewest queries that forge every target with the given probability, which may be as near 1 as a double gets.
double splice_queries_quantile(const ForsShape& shape, std::size_t targets, double probability);

}  // namespace forsmith
