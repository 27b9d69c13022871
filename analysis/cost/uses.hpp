#pragma once

#include <functional>

namespace forsmith {

// How often one of 2^h instances is used in a number of signatures: the binomial distribution, never its Poisson
// approximation. Chances are natural logarithms, because they go far below what a double holds.

/// Calls `visit(uses, log_chance)` from the likeliest count upwards, then downwards, each way until it returns false.
/// A wide distribution is sampled at even steps, and each sample carries the chance of its whole step.
void walk_use_counts(unsigned h, double signatures, const std::function<bool(double, double)>& visit);

/// The logarithm of the mean of exp(log_value(uses)). `log_value` must be concave.
double log_mean_over_uses(unsigned h, double signatures, const std::function<double(double)>& log_value);

}  // namespace forsmith
