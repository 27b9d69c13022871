#include "analysis/sphincs256/strength.hpp"

#include <algorithm>

#include "analysis/models/generic.hpp"

namespace forsmith {

void add_sphincs256_strength(const sphincs256::Parameters& set, Analysis& analysis) {
  constexpr unsigned node_bits = 8 * sphincs256::node_bytes;
  // Section 3.2 of the paper counts a quantum computer's time and size, not just its queries. By that count no search
  // for a collision or for one of many preimages beats Grover's search for a single one.
  const auto no_quantum_gain = [](double bits) { return std::min(bits, node_bits / 2.0); };

  Bound& multi_target = analysis.bounds.emplace_back(constant_bound(
      "multi-target", "all keys share their masks, so one hash is tried against 2^h nodes", node_bits - set.h));
  multi_target.source = "the SPHINCS paper, section 3.2";
  multi_target.quantum = no_quantum_gain;

  const bool is_chacha = set.family == sphincs256::Family::chacha;
  if (is_chacha) {
    // H is a sponge of two blocks on ChaCha's 512-bit permutation (section 4). The first block is a node that the
    // forger makes, and the second is its sibling on the path, which may be any bytes.
    analysis.bounds.emplace_back(capacity_bound(node_bits)).quantum = no_quantum_gain;
    analysis.caveats.emplace_back(
        "the designers claim 128 bits against a quantum forger, and H, a sponge, gives no more against a classical "
        "one; counted in queries alone, a quantum collision in it takes 2^85");
  }
  analysis.try_primitive = "BLAKE-512";
  analysis.node_primitive = is_chacha ? "ChaCha12" : "Simpira";
  if (set.name() == sphincs256::Parameters{set.family}.name()) {
    analysis.claim = {SetStatus::paper, is_chacha ? "the SPHINCS paper" : "the SPHINCS-Simpira paper", {}, 128, 0x1p50};
  }
}

}  // namespace forsmith
