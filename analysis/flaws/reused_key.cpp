#include "analysis/flaws/reused_key.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/cost/wots_chance.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/wots.hpp"

namespace forsmith {

std::vector<std::optional<unsigned>> chain_positions(const sphincs_plus::HashSuite& suite,
                                                     const sphincs_plus::Position& key, ByteView known_nodes,
                                                     std::span<const unsigned> known_steps, ByteView nodes) {
  const std::size_t n = suite.parameters().n;
  const std::size_t chains = known_steps.size();
  std::vector<std::optional<unsigned>> positions(chains);
  const auto note_matches = [&](ByteView left, ByteView right, std::span<const unsigned> steps) {
    for (std::size_t chain = 0; chain < chains; ++chain) {
      if (!positions[chain] && same_bytes(left.subspan(chain * n, n), right.subspan(chain * n, n)))
        positions[chain] = steps[chain];
    }
  };
  note_matches(known_nodes, nodes, known_steps);

  // Each step has its own address, so a node's step must be guessed. A later node is met by hashing on from the known
  // one. An earlier node, hashed on from the right guess, meets the known one.
  Bytes ahead = to_bytes(known_nodes);
  sphincs_plus::Digits later(known_steps.begin(), known_steps.end());
  sphincs_plus::Digits earlier = later;
  for (unsigned distance = 1;
       distance < suite.parameters().w && std::ranges::count(positions, std::optional<unsigned>()) > 0; ++distance) {
    const sphincs_plus::Digits reached = later;
    for (std::size_t chain = 0; chain < chains; ++chain) {
      const bool is_open = !positions[chain];
      if (is_open && later[chain] + 1 < suite.parameters().w) ++later[chain];
      earlier[chain] = known_steps[chain] - (is_open && distance <= known_steps[chain] ? distance : 0);
    }
    advance_wots(suite, key, reached, later, ahead);
    note_matches(ahead, nodes, later);
    Bytes caught_up = to_bytes(nodes);
    advance_wots(suite, key, earlier, known_steps, caught_up);
    note_matches(caught_up, known_nodes, earlier);
  }
  return positions;
}

bool is_signable(const sphincs_plus::Parameters& set, std::span<const unsigned> lowest, const std::uint8_t* bytes) {
  // Nearly every word fails on one of its first digits. The last digit of a value may be padded, so it is left out
  // here.
  const unsigned bits = set.log2_w();
  const unsigned whole_digits = 8 * set.n / bits;
  for (unsigned chain = 0; chain < whole_digits; ++chain) {
    if (sphincs_plus::bit_group(bytes, bits, chain, set.sum == 0) < lowest[chain]) return false;
  }
  if (set.sum > 0) return sphincs_plus::ConstantSum(set).accepts(bytes, set.sum);
  return std::ranges::equal(wots_digits(set, {bytes, set.n}), lowest, std::greater_equal());
}

unsigned bits_to_reach_key(const sphincs_plus::Parameters& set, unsigned layer) {
  return set.h - layer * set.subtree_height() + set.z;
}

double graft_bits(const sphincs_plus::Parameters& set, unsigned layer, std::span<const unsigned> lowest) {
  return std::log2(std::exp2(bits_to_reach_key(set, layer)) + 1 / wots_signable_chance(set, lowest));
}

}  // namespace forsmith
