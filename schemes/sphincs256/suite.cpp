#include "schemes/sphincs256/suite.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "schemes/hashes/blake.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "support/little_endian.hpp"

namespace forsmith::sphincs256 {
namespace {

/// The published address, one word, has room for 15 layers and 60 bits of index. Beyond that each field takes a word.
void append_address(const Parameters& set, const Position& key, Bytes& out) {
  constexpr unsigned layer_bits = 4;
  if (set.d < 1U << layer_bits && set.h <= 64 - layer_bits) {
    const unsigned leaf_shift = 64 - set.subtree_height();
    append_little_endian(out, key.layer | key.tree << layer_bits | std::uint64_t{key.leaf} << leaf_shift, 8);
    return;
  }
  append_little_endian(out, key.layer, 8);
  append_little_endian(out, key.tree, 8);
  append_little_endian(out, key.leaf, 8);
}

/// Nodes need neither padding nor staging, so they go to the kernel as they lie.
void hash_nodes(const HashFunction& function, const std::uint8_t* masks, unsigned steps, const std::uint8_t* rows,
                std::size_t count, std::uint8_t* out) {
  function.kernel->hash({.rows = rows,
                         .stride = function.block_bytes,
                         .blocks = steps,
                         .count = count,
                         .out = out,
                         .out_bytes = node_bytes,
                         .out_stride = node_bytes,
                         .constants = masks});
}

constexpr std::size_t stream_block_bytes = 2 * node_bytes;

/// `out[i]` becomes a block of the stream under `keys[i]`, or its first half. A `step` of 0 repeats the first number.
void stream_blocks(const HashFunction& stream, Rows keys, const std::uint64_t* numbers, std::size_t step, OutRows out,
                   std::size_t count) {
  stream.kernel->hash({.start = reinterpret_cast<const std::uint8_t*>(numbers),
                       .start_stride = step * sizeof *numbers,
                       .rows = keys.data,
                       .stride = keys.stride,
                       .count = count,
                       .out = out.data,
                       .out_bytes = out.bytes,
                       .out_stride = out.stride});
}

}  // namespace

Primitives::Primitives(Family family, Backend backend)
    : nodes(family == Family::chacha ? chacha_nodes(backend) : simpira_nodes(backend)),
      stream(chacha_stream(backend)),
      seed_hash(blake256(backend)),
      message_hash(blake512(backend)) {}

std::vector<Backend> family_backends(Family family) {
  return family == Family::chacha ? chacha_backends() : simpira_backends();
}

void Suite::advance(std::uint8_t* nodes, std::size_t count, unsigned from, unsigned steps) const {
  hash_nodes(nodes_->f, &masks_[from * node_bytes], steps, nodes, count, nodes);
}

void Suite::hash_unmasked(std::uint8_t* nodes, std::size_t count) const {
  hash_nodes(nodes_->f, nodes_->f.constants, 1, nodes, count, nodes);
}

void Suite::join(unsigned level, const std::uint8_t* children, std::size_t count, std::uint8_t* out) const {
  hash_nodes(nodes_->h, &masks_[2 * node_bytes * level], 1, children, count, out);
}

MakeParents Suite::parents(unsigned leaf_level) const {
  return [this, leaf_level](unsigned level, std::span<const std::uint64_t> numbers, const std::uint8_t* children,
                            std::uint8_t* out) { join(leaf_level + level - 1, children, numbers.size(), out); };
}

Bytes Secrets::seeds(std::span<const Position> keys) const {
  Bytes addresses;
  for (const Position& key : keys) append_address(*set_, key, addresses);
  Bytes out(keys.size() * node_bytes);
  RowHash(primitives_->seed_hash)
      .hash({sk1_, packed(addresses.data(), addresses.size() / keys.size())}, packed_out(out.data(), node_bytes),
            keys.size());
  return out;
}

void Secrets::expand_each(ByteView seeds, OutRows out) const {
  for (std::size_t offset = 0; offset < out.bytes; offset += stream_block_bytes) {
    const std::uint64_t number = offset / stream_block_bytes;
    stream_blocks(primitives_->stream, packed(seeds.data(), node_bytes), &number, 0,
                  out.part(offset, std::min(stream_block_bytes, out.bytes - offset)), seeds.size() / node_bytes);
  }
}

void Secrets::expand(const std::uint8_t* seed, std::uint64_t first, std::size_t count, std::uint8_t* out) const {
  std::array<std::uint64_t, 128> numbers{};
  const OutRows blocks = packed_out(out, stream_block_bytes);
  for (std::size_t done = 0; done < count / 2; done += numbers.size()) {
    std::iota(numbers.begin(), numbers.end(), first / 2 + done);
    stream_blocks(primitives_->stream, repeated({seed, node_bytes}), numbers.data(), 1, blocks.from(done),
                  std::min(numbers.size(), count / 2 - done));
  }
}

}  // namespace forsmith::sphincs256
