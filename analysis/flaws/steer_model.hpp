#pragma once

#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// log2 of the tries of `steer`, against a signer whose R anyone can work out. It does not depend on how much the key
/// has signed, since the forger needs at most k signatures.
///
/// The forger works out where m messages would land, at one try each, and then searches as `grind` would after m
/// signatures. Under FORS+C both steps take 2^z times as many tries. The figure is the least over m of
/// 2^z · (m + 2^subset_bits(m)). It allows unlimited memory, so a campaign may take more.
[[nodiscard]] double steer_bits(const sphincs_plus::Parameters& set);

}  // namespace forsmith
