#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schemes/picnic/ciphers.hpp"
#include "schemes/spec.hpp"

namespace forsmith::picnic {

inline constexpr unsigned parties = 3;
inline constexpr std::size_t salt_bytes = 32;
inline constexpr unsigned most_repetitions = 4095;

enum class ChainHash : std::uint8_t { shake256, ascon, skinny };

/// What PICNIC+WOTS (ePrint 2021/1298, section 4) adds to Picnic.
struct WotsParameters {
  static constexpr unsigned group_size = 5;
  static constexpr unsigned chain_steps = 16;

  ChainHash hash;
  std::size_t node_bytes;
  bool linked_secrets;  ///< The paper's "with chains": each secret of a group also hashes the one before.
};

struct Parameters {
  std::string set_name{};
  const Cipher* cipher = nullptr;
  std::uint8_t key_id = 0;
  unsigned repetitions = 0;
  std::size_t seed_bytes = 0;
  bool unruh = false;
  std::optional<WotsParameters> wots{};

  /// The spec in full.
  [[nodiscard]] std::string name() const;

  [[nodiscard]] std::size_t digest_bytes() const { return 2 * seed_bytes; }
  [[nodiscard]] std::size_t block_bytes() const { return bytes_for_bits(cipher->block_bits); }
  [[nodiscard]] std::size_t transcript_bytes() const { return bytes_for_bits(cipher->and_gates); }
  [[nodiscard]] std::size_t challenge_bytes() const { return bytes_for_bits(2 * std::size_t{repetitions}); }

  /// The size of a party's G, which is as long as the view that it hides; 0 without Unruh's transform.
  [[nodiscard]] std::size_t unruh_bytes(unsigned party) const;
  /// The part of a signature that answers one repetition's challenge.
  [[nodiscard]] std::size_t opening_bytes(unsigned challenge) const;
  [[nodiscard]] std::size_t longest_signature_bytes() const;
  [[nodiscard]] double mean_signature_bytes() const;
};

[[nodiscard]] std::vector<std::string> set_names();

/// Nothing for a name of another family.
[[nodiscard]] std::optional<Parameters> parse_parameters(const SchemeSpec& spec);

}  // namespace forsmith::picnic
