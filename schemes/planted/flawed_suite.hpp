#pragma once

#include <memory>
#include <optional>

#include "schemes/planted/flaw.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// What goes wrong in one run of the signing algorithm, for the flaws that differ from run to run.
struct Mishap {
  /// For `faults`: the leaf that comes out wrong, if any. A signature has one subtree a layer, so `tree` is unused.
  std::optional<Position> faulty_leaf{};
  /// n bytes: that leaf's value, or for `fresh-fors` the seed of the FORS secrets.
  Bytes noise{};
};

/// The hash functions as a signer with the flaw computes them. Every flaw is planted here, so that a flawed signer runs
/// the same WOTS+, FORS and tree code as a sound one. `sound` and `secret_key` must outlive the result.
[[nodiscard]] std::unique_ptr<HashSuite> make_flawed_suite(const HashSuite& sound, ByteView secret_key,
                                                           const Flaw& flaw, Mishap mishap);

}  // namespace forsmith::sphincs_plus
