#include "attack/grind/coverage.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "analysis/models/footprint.hpp"

namespace forsmith {
namespace {

/// Without an instruction for it, `std::popcount` is a call into the compiler's library.
std::uint64_t count_ones(std::uint64_t word) {
  word -= word >> 1U & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + (word >> 2U & 0x3333333333333333U);
  return ((word + (word >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56U;
}

/// Instances are visited at random, so with small pages nearly every visit would miss the TLB. A refusal costs only
/// speed.
void ask_for_huge_pages(void* start, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace

Coverage::Coverage(const FewTimeShape& shape, unsigned watched_bits)
    : shape_(shape),
      tree_words_(coverage_tree_words(shape)),
      used_(std::size_t{1} << watched_bits),
      words_(
          static_cast<std::uint64_t*>(std::calloc(used_.size() * shape.trees(), tree_words_ * sizeof(std::uint64_t)))) {
  if (!words_) throw std::bad_alloc();
  ask_for_huge_pages(words_.get(), used_.size() * shape.trees() * tree_words_ * sizeof(std::uint64_t));
}

double Coverage::instance_bytes(const FewTimeShape& shape) { return coverage_instance_bytes(shape); }

void Coverage::prefetch(std::uint64_t instance) const {
  constexpr std::size_t line_words = 8;
  constexpr std::size_t most_words = 16 * line_words;
  const std::size_t words = std::min(shape_.trees() * tree_words_, most_words);
  for (std::size_t word = 0; word < words; word += line_words) __builtin_prefetch(tree(instance, 0) + word, 1);
  // GCC sees no effect in a function that only prefetches, and drops the calls to it.
  asm volatile("");
}

void Coverage::reveal(std::uint64_t instance, const std::uint8_t* leaves) {
  used_[instance] = true;
  // A copy, which the compiler knows that the stores below cannot change.
  const FewTimeShape shape = shape_;
  const std::size_t step = shape.has_one_tree ? 0 : tree_words_;
  std::uint64_t* const words = tree(instance, 0);
  for (unsigned opening = 0; opening < shape.k; ++opening) {
    const std::uint32_t leaf = shape.leaf(leaves, opening);
    words[opening * step + leaf / 64] |= std::uint64_t{1} << (leaf % 64);
  }
}

double Coverage::chance(std::uint64_t instance) const {
  if (!used_[instance]) return 0;
  const double per_leaf = 1 / static_cast<double>(std::uint64_t{1} << shape_.a);
  double product = 1;
  for (unsigned index = 0; index < shape_.trees(); ++index) {
    std::uint64_t revealed = 0;
    for (std::size_t word = 0; word < tree_words_; ++word) revealed += count_ones(tree(instance, index)[word]);
    product *= static_cast<double>(static_cast<std::int64_t>(revealed)) * per_leaf;
  }
  return shape_.has_one_tree ? std::pow(product, shape_.k) : product;
}

double Coverage::total_chance() const {
  double total = 0;
  for (std::uint64_t instance = 0; instance < used_.size(); ++instance) total += chance(instance);
  return total;
}

}  // namespace forsmith
