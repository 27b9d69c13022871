#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "schemes/sphincs_plus/one_time_encoding.hpp"

// What a WOTS+ or WOTS+C key gives away once it has signed two values. `lowest` holds, for each chain, the earliest
// step whose node is known. Anyone can hash on from there, so the key can sign every word with no digit below `lowest`.

namespace forsmith {

/// For each of a key's chains, the step at which that chain's node in `nodes` lies, or nothing if it lies on none.
/// `known_nodes` lie at `known_steps`, as in a valid signature. The value signed by `nodes` need not be known, so this
/// also works for a signature that does not verify.
[[nodiscard]] std::vector<std::optional<unsigned>> chain_positions(const sphincs_plus::HashSuite& suite,
                                                                   const sphincs_plus::Position& key,
                                                                   ByteView known_nodes,
                                                                   std::span<const unsigned> known_steps,
                                                                   ByteView nodes);

/// Whether the key can sign the word that these n bytes give: a value under WOTS+, a counter's digest under WOTS+C.
[[nodiscard]] bool is_signable(const sphincs_plus::Parameters& set, std::span<const unsigned> lowest,
                               const std::uint8_t* bytes);

/// log2 of the mean number of randomizers to try until a signature passes through one given key of this layer.
[[nodiscard]] unsigned bits_to_reach_key(const sphincs_plus::Parameters& set, unsigned layer);

/// log2 of the mean tries of `graft` on this key: those that reach it, plus those that find a word that it can sign.
[[nodiscard]] double graft_bits(const sphincs_plus::Parameters& set, unsigned layer, std::span<const unsigned> lowest);

}  // namespace forsmith
