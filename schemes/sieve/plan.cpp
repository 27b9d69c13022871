#include "schemes/sieve/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <memory>

namespace forsmith {
namespace {

/// Writes the step's block for each candidate. Returns a mask of the 16-byte chunks that differ between them.
std::uint64_t write_blocks(const SieveStep& step, std::span<const OutRows> states,
                           std::span<const std::uint32_t> candidates, OutRows blocks) {
  std::uint64_t varying_chunks = 0;
  copy_rows({step.block.data(), blocks.bytes, 0}, blocks, candidates.size());
  for (std::size_t at = 0; at < blocks.bytes; at += SieveWord::bytes) {
    const SieveWord word = step.words.at(at / SieveWord::bytes);
    if (word.step == SieveWord::none) continue;
    copy_rows(readable(states[word.step].part(word.index * SieveWord::bytes, SieveWord::bytes)),
              blocks.part(at, SieveWord::bytes), candidates.size());
    varying_chunks |= 1U << (at / 16);
  }
  for (std::size_t byte = 0; byte < step.number_at.size(); ++byte) {
    const std::size_t at = step.number_at.at(byte);
    if (at == SieveStep::absent) continue;
    for (std::size_t row = 0; row < candidates.size(); ++row) {
      blocks[row][at] = static_cast<std::uint8_t>(candidates[row] >> (8 * byte));
    }
    varying_chunks |= 1U << (at / 16);
  }
  return varying_chunks;
}

/// Runs the first `step_count` steps on batches of candidates, and shows `visit` the states that each step left.
void run_steps(const SievePlan& plan, std::size_t step_count, std::span<const std::uint32_t> candidates,
               const std::function<void(std::size_t first, std::size_t count, std::span<const OutRows>)>& visit) {
  const HashFunction& function = plan.function;
  const std::size_t capacity = std::min<std::size_t>(candidates.size(), 96);
  Bytes storage(capacity * (function.block_bytes + step_count * function.state_bytes));
  const OutRows blocks = packed_out(storage.data(), function.block_bytes);
  std::vector<OutRows> states;
  for (std::size_t i = 0; i < step_count; ++i) {
    states.push_back(packed_out(blocks[capacity], function.state_bytes).from(i * capacity));
  }
  for (std::size_t first = 0; first < candidates.size(); first += capacity) {
    const std::size_t count = std::min(capacity, candidates.size() - first);
    for (std::size_t i = 0; i < step_count; ++i) {
      const SieveStep& step = plan.steps[i];
      const std::uint64_t varying_chunks = write_blocks(step, states, candidates.subspan(first, count), blocks);
      function.kernel->hash({.start = step.starts ? step.start.data() : states[i - 1].data,
                             .start_stride = step.starts ? 0 : function.state_bytes,
                             .rows = blocks.data,
                             .stride = blocks.stride,
                             .block_bytes = function.block_bytes,
                             .blocks = 1,
                             .count = count,
                             .out = states[i].data,
                             .out_bytes = step.ends ? step.read_end : function.state_bytes,
                             .out_stride = function.state_bytes,
                             .keep_state = !step.ends,
                             .shared_chunks = ~varying_chunks,
                             .constants = function.constants});
    }
    visit(first, count, states);
  }
}

}  // namespace

bool is_shortfall(double hits, double expected) { return hits < expected - 7 * std::sqrt(expected); }

double SievePlan::share() const { return std::exp2(-std::popcount(std::bit_cast<std::uint32_t>(test.mask))); }

SievePlan SievePlan::loosened() const {
  SievePlan loose = *this;
  const std::uint32_t bit = std::bit_floor(std::bit_cast<std::uint32_t>(test.mask));
  loose.test.mask = std::bit_cast<decltype(test.mask)>(bit);
  loose.test.value = std::bit_cast<decltype(test.value)>(std::bit_cast<std::uint32_t>(test.value) & bit);
  return loose;
}

std::vector<std::uint32_t> SievePlan::sift(std::uint32_t first, std::size_t count) const {
  const SieveProgram program{steps.data(), steps.size(), function.block_bytes, function.constants, test};
  const auto hits = std::make_unique_for_overwrite<std::uint32_t[]>(count);  // NOLINT(*-avoid-c-arrays)
  return {hits.get(), hits.get() + function.kernel->sieve.sift(program, first, count, hits.get())};
}

std::vector<std::uint32_t> SievePlan::passing(std::span<const std::uint32_t> candidates) const {
  std::vector<std::uint32_t> passed;
  const std::uint64_t mask = load_big_endian(test.mask.data(), test.mask.size());
  const std::uint64_t value = load_big_endian(test.value.data(), test.value.size());
  run_steps(*this, steps.size(), candidates,
            [&](std::size_t first, std::size_t count, std::span<const OutRows> states) {
              for (std::size_t row = 0; row < count; ++row) {
                const std::uint64_t word = load_big_endian(states.back()[row] + test.offset, test.mask.size());
                if ((word & mask) == value) passed.push_back(candidates[first + row]);
              }
            });
  return passed;
}

void SievePlan::write_kept(std::span<const std::uint32_t> candidates, OutRows out) const {
  run_steps(*this, kept.back().step + std::size_t{1}, candidates,
            [&](std::size_t first, std::size_t count, std::span<const OutRows> states) {
              for (std::size_t at = 0; at < out.bytes; at += SieveWord::bytes) {
                const SieveWord word = kept.at(at / SieveWord::bytes);
                const std::size_t bytes = std::min(SieveWord::bytes, out.bytes - at);
                copy_rows(readable(states[word.step].part(word.index * SieveWord::bytes, bytes)),
                          out.from(first).part(at, bytes), count);
              }
            });
}

}  // namespace forsmith
