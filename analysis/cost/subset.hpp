#pragma once

namespace forsmith {

/// A key's 2^h FORS instances, each of k trees with 2^a leaves.
struct ForsShape {
  unsigned h = 0;
  unsigned k = 0;
  unsigned a = 0;
  /// Under FORS+C a digest counts only if z further bits are zero, which a try achieves with chance 2^-z.
  unsigned z = 0;

  /// A number of signatures by which every leaf is revealed, as far as a double can tell.
  [[nodiscard]] double saturation() const;
};

/// The natural logarithm of the chance that `uses` signatures by one instance reveal a given leaf.
double log_leaf_revealed(unsigned a, double uses);

/// The variance of a tree's revealed share after so many uses, over the square of its mean.
double revealed_relative_variance(unsigned a, double uses);

/// The logarithm of the chance for `leaves` given leaves of one instance, after the whole key has issued `signatures`.
/// It keeps its relative precision near both 0 and 1.
double log_leaves_revealed(const ForsShape& shape, double leaves, double signatures);

/// The designers' bound: -log2 of the chance that a fresh digest has its zero bits and names only revealed leaves,
/// after 2^log2_signatures signatures (to the nearest whole number). It is not capped by the hash length.
double subset_bits(const ForsShape& shape, double log2_signatures);

/// The same for a plain count.
double subset_bits_after(const ForsShape& shape, double signatures);

/// The inverse: log2 of the first signature count at which `subset_bits` is below `bits`. Infinite if the zero bits
/// alone give that many.
double log2_signatures_at(const ForsShape& shape, double bits);

}  // namespace forsmith
