#pragma once

// SPHINCS-256's F and H as kernels, over any function of 32-byte nodes. A batch's `constants` are the masks.
// `Function` gives `lanes`, a type `Nodes` that holds so many nodes, and `load`, `store`, `masked`, `f` and `h`.

#include "schemes/kernels/lanes.hpp"

namespace forsmith::kernels {
namespace {

/// Applies F to each row `blocks` times, each time under the next mask. Nodes stay in registers along the way.
template <class Function, std::size_t FewestRows = Function::lanes>
struct MaskedChains {
  static constexpr std::size_t lanes = Function::lanes;
  static constexpr std::size_t fewest_rows = FewestRows;

  explicit MaskedChains(const BlockBatch& /*batch*/) {}

  FORSMITH_INLINE static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    auto nodes = Function::load(group.rows, 0);
    for (std::size_t step = 0; step < batch.blocks; ++step) {
      nodes = Function::f(Function::masked(nodes, batch.constants + 32 * step));
    }
    Function::store(group.outs, 0, nodes);
  }
};

/// Applies H to the two nodes of each row, under two masks.
template <class Function, std::size_t FewestRows = Function::lanes>
struct MaskedParents {
  static constexpr std::size_t lanes = Function::lanes;
  static constexpr std::size_t fewest_rows = FewestRows;

  explicit MaskedParents(const BlockBatch& /*batch*/) {}

  FORSMITH_INLINE static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    Function::store(group.outs, 0,
                    Function::h(Function::masked(Function::load(group.rows, 0), batch.constants),
                                Function::masked(Function::load(group.rows, 32), batch.constants + 32)));
  }
};

}  // namespace
}  // namespace forsmith::kernels
