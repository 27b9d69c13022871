#pragma once

#include <memory>

#include "schemes/planted/flaw.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

/// The scheme with the flaw planted in its signer. Its name, `specification()` and verifier stay the sound scheme's.
/// So do its keys.
///
/// Under `faults` and `fresh-fors`, all that is random, hedging included, derives from the secret key, `seed`, the
/// message and how often that signer has signed it. So a run repeats on any number of threads, while signing a message
/// again is a new draw, as it is on faulty hardware.
///
/// Throws InputError if the scheme is not SPHINCS+, or if the flaw cannot occur with its parameters.
[[nodiscard]] std::unique_ptr<Scheme> plant_flaw(std::unique_ptr<Scheme> sound, const Flaw& flaw, ByteView seed = {});

/// Throws the InputError that `plant_flaw` would.
void require_plantable(const Scheme& sound, const Flaw& flaw);

}  // namespace forsmith
