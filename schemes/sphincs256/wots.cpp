#include "schemes/sphincs256/wots.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

#include "schemes/trees/chains.hpp"

namespace forsmith::sphincs256 {
namespace {

using Digits = std::array<unsigned, wots_chains>;

/// Unlike SPHINCS+, the value's nibbles and then the checksum's come least significant first.
Digits digits_of(const std::uint8_t* value) {
  Digits digits{};
  unsigned checksum = 0;
  std::size_t i = 0;
  for (; i < 2 * node_bytes; ++i) {
    digits[i] = i % 2 == 0 ? value[i / 2] % 16U : value[i / 2] / 16U;
    checksum += chain_steps - digits[i];
  }
  for (; i < digits.size(); ++i, checksum /= 16) digits[i] = checksum % 16;
  return digits;
}

/// The L-trees of several keys, level by level, so that their narrow tops still fill a batch. Overwrites `ends`.
void compress_chain_ends(const Suite& suite, std::uint8_t* ends, std::size_t keys, std::uint8_t* out) {
  const OutRows rows = packed_out(ends, wots_bytes);
  Bytes paired(keys * wots_bytes);
  unsigned level = 0;
  for (std::size_t width = wots_chains; width > 1; width = divide_up(width, 2)) {
    const std::size_t parents_bytes = width / 2 * node_bytes;
    copy_rows(readable(rows.part(0, 2 * parents_bytes)), packed_out(paired.data(), 2 * parents_bytes), keys);
    suite.join(level++, paired.data(), keys * (width / 2), paired.data());
    copy_rows(packed(paired.data(), parents_bytes), rows, keys);
    if (width % 2 != 0) {
      copy_rows(readable(rows.part(2 * parents_bytes, node_bytes)), rows.part(parents_bytes, node_bytes), keys);
    }
  }
  copy_rows(readable(rows.part(0, node_bytes)), packed_out(out, node_bytes), keys);
}

}  // namespace

void wots_leaves(const Suite& suite, const Secrets& secrets, ByteView seeds, std::uint8_t* out) {
  constexpr std::size_t keys_per_batch = 16;
  const std::size_t count = seeds.size() / node_bytes;
  Bytes nodes(std::min(count, keys_per_batch) * wots_bytes);
  for (std::size_t first = 0; first < count; first += keys_per_batch) {
    const std::size_t keys = std::min(keys_per_batch, count - first);
    secrets.expand_each(seeds.subspan(first * node_bytes, keys * node_bytes), packed_out(nodes.data(), wots_bytes));
    suite.advance(nodes.data(), keys * wots_chains, 0, chain_steps);
    compress_chain_ends(suite, nodes.data(), keys, out + first * node_bytes);
  }
}

void wots_sign(const Suite& suite, const Secrets& secrets, ByteView seeds, Rows values, OutRows out) {
  const std::size_t keys = seeds.size() / node_bytes;
  Bytes nodes(keys * wots_bytes);
  secrets.expand_each(seeds, packed_out(nodes.data(), wots_bytes));
  std::vector<unsigned> digits;
  for (std::size_t key = 0; key < keys; ++key) std::ranges::copy(digits_of(values[key]), std::back_inserter(digits));
  const auto from_start = [&](auto /*order*/, std::span<const unsigned> steps, std::uint8_t* sorted) {
    in_lockstep(steps, [&](unsigned position, std::size_t running) { suite.advance(sorted, running, position, 1); });
  };
  advance_longest_first(digits, packed_out(nodes.data(), node_bytes), from_start);
  copy_rows(packed(nodes.data(), wots_bytes), out, keys);
}

void wots_leaf_from_signature(const Suite& suite, const std::uint8_t* signature, std::uint8_t* node) {
  Digits steps_left = digits_of(node);
  for (unsigned& digit : steps_left) digit = chain_steps - digit;
  // Masks go by position, so chains join the batch as it reaches them, and all end together.
  const auto to_end = [&](auto /*order*/, std::span<const unsigned> steps, std::uint8_t* nodes) {
    std::size_t running = 0;
    for (unsigned left = steps.front(); left > 0; --left) {
      while (running < steps.size() && steps[running] >= left) ++running;
      suite.advance(nodes, running, chain_steps - left, 1);
    }
  };
  Bytes ends(signature, signature + wots_bytes);
  advance_longest_first(steps_left, packed_out(ends.data(), node_bytes), to_end);
  compress_chain_ends(suite, ends.data(), 1, node);
}

}  // namespace forsmith::sphincs256
