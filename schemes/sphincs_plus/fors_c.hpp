#pragma once

#include <cstddef>
#include <cstdint>

#include "schemes/sphincs_plus/few_time_part.hpp"

// FORS+C (ePrint 2022/778), which `z=` selects. H_msg also hashes a counter, after the message, and its output starts
// with a *zero field*: a big-endian integer whose low z bits must be zero. The standard digest follows that field.

namespace forsmith::sphincs_plus {

[[nodiscard]] inline std::size_t zero_field_bytes(unsigned z) { return bytes_for_bits(z); }

[[nodiscard]] inline bool has_zero_bits(const std::uint8_t* output, unsigned z) {
  return (load_big_endian(output, zero_field_bytes(z)) & low_mask(z)) == 0;
}

/// For the signer. `randomizer` starts with R; this writes after it the first counter that gives the zero bits.
void write_fors_counter(const PublicKey& key, const Message& framed, ByteSpan randomizer);

/// The `bytes` that follow the zero field. Empty if the counter is 0 or a bit that must be zero is set.
[[nodiscard]] Bytes counted_digest(const PublicKey& key, ByteView randomizer, const Message& framed, std::size_t bytes);

}  // namespace forsmith::sphincs_plus
