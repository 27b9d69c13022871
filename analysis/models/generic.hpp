#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <string>

#include "analysis/family.hpp"
#include "schemes/prehash.hpp"

// The bounds that follow from the size of a hash alone. docs/parameters.md derives them.

namespace forsmith {

/// What a hash-based scheme with nodes of so many bytes is meant to give.
[[nodiscard]] inline Bound node_preimage_bound(std::size_t node_bytes) {
  Bound bound = constant_bound("generic", "the hash is ideal, so a preimage of an n-byte node must be searched for",
                               8.0 * static_cast<double>(node_bytes));
  bound.source = "exhaustive search";
  return bound;
}

/// A collision of 2b bits takes 2^b tries. The quantum search of Brassard, Høyer and Tapp takes 2^(2b/3) queries, and
/// as much quantum memory.
[[nodiscard]] inline Bound collision_bound(std::string_view name, std::string_view assumption, double collided_bits) {
  Bound bound = constant_bound(name, assumption, collided_bits / 2);
  bound.source = "the birthday bound";
  bound.quantum = [](double bits) { return 2 * bits / 3; };
  return bound;
}

/// Two messages with one digest have the same signatures, so a signature on one is a forgery on the other.
[[nodiscard]] inline Bound prehash_bound(const Prehash& prehash) {
  return collision_bound("pre-hash",
                         fmt::format("the signer signs one of two messages that collide in {}", prehash.name()),
                         2.0 * prehash.collision_bits());
}

/// A forger runs a sponge forwards over one input and backwards from a signed input's state, until the two agree in the
/// capacity. The next block then cancels the rest of the difference.
[[nodiscard]] inline Bound capacity_bound(unsigned capacity_bits) {
  return collision_bound(
      "capacity", fmt::format("a second input meets a signed one in the sponge's {}-bit capacity", capacity_bits),
      capacity_bits);
}

}  // namespace forsmith
