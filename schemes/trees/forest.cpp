#include "schemes/trees/forest.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <numeric>
#include <vector>

#include "support/parallel.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

constexpr std::size_t parents_per_batch = 128;

/// Builds runs of nodes from the runs below them, so that every batch but the topmost few is full.
class ForestBuilder {
 public:
  /// `base` gives the nodes of `base_level`. No level above `top_level` is asked for.
  ForestBuilder(const Forest& forest, const Openings& openings, unsigned base_level, unsigned top_level,
                const MakeLeaves& base)
      : forest_(&forest),
        openings_(&openings),
        base_level_(base_level),
        base_(&base),
        level_bytes_(2 * parents_per_batch * forest.shape.node_bytes),
        children_(std::make_unique_for_overwrite<std::uint8_t[]>((top_level - base_level) * level_bytes_)) {}  // NOLINT

  void build(unsigned level, std::uint64_t first, std::size_t count, std::uint8_t* out) {  // NOLINT(misc-no-recursion)
    const OutRows nodes = packed_out(out, forest_->shape.node_bytes);
    if (level == base_level_) {
      make_base(first, count, nodes);
    } else {
      std::uint8_t* const children = children_.get() + (level - 1 - base_level_) * level_bytes_;
      for (std::size_t done = 0; done < count; done += parents_per_batch) {
        const auto batch = std::span(numbers_).first(std::min(parents_per_batch, count - done));
        build(level - 1, 2 * (first + done), 2 * batch.size(), children);
        std::iota(batch.begin(), batch.end(), first + done);
        forest_->parents(level, batch, children, nodes[done]);
      }
    }
    keep_siblings(level, first, count, readable(nodes));
  }

 private:
  /// Makes costly leaves in several calls, so that a `WorkWatch` never waits long to stop the work.
  void make_base(std::uint64_t first, std::size_t count, OutRows nodes) const {
    constexpr std::size_t most_hashes_per_call = 1U << 19U;
    if (base_level_ != 0) {
      (*base_)(first, count, nodes.data);
      return;
    }
    const std::size_t most = std::bit_floor(std::max<std::size_t>(1, most_hashes_per_call / forest_->hashes_per_leaf));
    for (std::size_t done = 0; done < count; done += most) {
      const std::size_t leaves = std::min(most, count - done);
      (*base_)(first + done, leaves, nodes[done]);
      // Each leaf accounts for one parent as well.
      WorkWatch::count(leaves * (forest_->hashes_per_leaf + 1));
    }
  }

  void keep_siblings(unsigned level, std::uint64_t first, std::size_t count, Rows nodes) const {
    const unsigned height = forest_->shape.height;
    if (openings_->leaves.empty() || level == height) return;
    const unsigned above = height - level;
    for (std::uint64_t tree = first >> above; tree <= (first + count - 1) >> above; ++tree) {
      const std::uint64_t sibling = (tree << above) + ((openings_->leaves[tree] >> level) ^ 1U);
      if (sibling - first < count) {
        std::copy_n(nodes[sibling - first], nodes.bytes, openings_->paths[tree] + level * nodes.bytes);
      }
    }
  }

  const Forest* forest_;
  const Openings* openings_;
  unsigned base_level_;
  const MakeLeaves* base_;
  std::size_t level_bytes_;
  std::unique_ptr<std::uint8_t[]> children_;  // NOLINT(*-avoid-c-arrays)
  std::array<std::uint64_t, parents_per_batch> numbers_{};
};

}  // namespace

void build_forest(const Forest& forest, const Openings& openings, std::uint8_t* roots) {
  constexpr std::size_t fewest_hashes_per_task = 1024;
  constexpr std::size_t tasks_per_thread = 32;
  constexpr unsigned log2_nodes_per_task = 4;
  const auto [node_bytes, height, trees] = forest.shape;
  const std::size_t threads = thread_count();
  const std::uint64_t leaves = std::uint64_t{trees} << height;
  WorkWatch::begin(static_cast<double>(leaves) * static_cast<double>(forest.hashes_per_leaf + 1));
  const std::uint64_t task_leaves = std::bit_ceil(std::max(
      {leaves / (threads * tasks_per_thread), fewest_hashes_per_task / forest.hashes_per_leaf, std::size_t{4}}));
  if (threads == 1 || task_leaves >= leaves) {
    ForestBuilder(forest, openings, 0, height, forest.leaves).build(height, 0, trees, roots);
    return;
  }

  // Threads share out the nodes of one level; the few above it are not worth sharing.
  const auto task_height = static_cast<unsigned>(std::countr_zero(task_leaves));
  const unsigned level = std::min(height, task_height - std::min(task_height, log2_nodes_per_task));
  const std::size_t count = leaves >> level;
  const std::size_t task_nodes = task_leaves >> level;
  Bytes storage(count * node_bytes);
  const OutRows nodes = packed_out(storage.data(), node_bytes);
  parallel_for(divide_up(count, task_nodes), [&](std::size_t task) {
    const std::size_t first = task * task_nodes;
    ForestBuilder(forest, openings, 0, level, forest.leaves)
        .build(level, first, std::min(task_nodes, count - first), nodes[first]);
  });
  const MakeLeaves stored = [&](std::uint64_t first, std::size_t wanted, std::uint8_t* out) {
    std::copy_n(nodes[first], wanted * nodes.bytes, out);
  };
  ForestBuilder(forest, openings, level, height, stored).build(height, 0, trees, roots);
}

void climb_paths(std::size_t node_bytes, unsigned height, const MakeParents& parents,
                 std::span<const std::uint64_t> leaf_numbers, Rows paths, std::uint8_t* nodes) {
  std::vector<std::uint64_t> numbers(leaf_numbers.begin(), leaf_numbers.end());
  Bytes children(2 * numbers.size() * node_bytes);
  for (unsigned level = 0; level < height; ++level) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::size_t place = 2 * i + (numbers[i] & 1U);
      std::copy_n(nodes + i * node_bytes, node_bytes, children.data() + place * node_bytes);
      std::copy_n(paths[i] + level * node_bytes, node_bytes, children.data() + (place ^ 1U) * node_bytes);
      numbers[i] >>= 1U;
    }
    parents(level + 1, numbers, children.data(), nodes);
  }
}

}  // namespace forsmith
