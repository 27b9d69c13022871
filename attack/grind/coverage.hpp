#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "analysis/few_time_key.hpp"

namespace forsmith {

/// A bit for each leaf of the first 2^watched_bits instances, set once a signature has revealed it.
class Coverage {
 public:
  Coverage(const FewTimeShape& shape, unsigned watched_bits);

  [[nodiscard]] static double instance_bytes(const FewTimeShape& shape);

  [[nodiscard]] std::uint64_t last_instance() const { return used_.size() - 1; }

  /// Starts to load an instance, which is rarely in the cache.
  void prefetch(std::uint64_t instance) const;
  void reveal(std::uint64_t instance, const std::uint8_t* leaves);

  [[nodiscard]] bool covers(std::uint64_t instance, const std::uint8_t* leaves) const {
    for (unsigned opening = 0; opening < shape_.k; ++opening) {
      const std::uint32_t leaf = shape_.leaf(leaves, opening);
      if ((tree(instance, shape_.tree_of(opening))[leaf / 64] >> (leaf % 64) & 1U) == 0) return false;
    }
    return true;
  }

  /// The chance that an instance covers random leaves.
  [[nodiscard]] double chance(std::uint64_t instance) const;
  [[nodiscard]] double total_chance() const;

 private:
  struct Free {
    void operator()(std::uint64_t* words) const { std::free(words); }
  };

  [[nodiscard]] std::uint64_t* tree(std::uint64_t instance, unsigned index) const {
    return words_.get() + (instance * shape_.trees() + index) * tree_words_;
  }

  FewTimeShape shape_;
  std::size_t tree_words_;
  std::vector<bool> used_;
  /// From calloc, so that a page takes no memory until one of its instances is used.
  std::unique_ptr<std::uint64_t, Free> words_;
};

}  // namespace forsmith
