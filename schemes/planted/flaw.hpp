#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"

namespace forsmith {

/// A bug in a SPHINCS+ signer that the standard verifier does not notice. docs/flaws.md describes each.
enum class FlawKind : std::uint8_t {
  /// The PRF address of a FORS secret has tree 0 and key pair 0.
  shared_fors,
  /// PRF_msg is keyed with a public value in place of SK.prf, and the signer does not hedge.
  public_r,
  /// In some signatures, one leaf of one subtree below the top layer comes out as random bytes.
  faults,
  /// Every PRF address keeps only the low bits of its tree index.
  truncated_tree,
  /// The FORS secrets are drawn anew for each signature.
  fresh_fors,
  /// PRF_msg ignores the message, and the signer does not hedge.
  fixed_r,
};

/// What a signer does about faults. It signs again whenever its check fails.
enum class FaultDefence : std::uint8_t { none, verify, sign_twice };

/// A value that everyone knows, used in place of SK.prf.
enum class KnownKey : std::uint8_t { zeros, pk_seed, pk_root };

struct Flaw {
  static constexpr double usual_fault_rate = 0.25;
  static constexpr unsigned usual_kept_bits = 8;

  FlawKind kind = FlawKind::shared_fors;
  /// For `faults`: the chance that a signature has one.
  double fault_rate = usual_fault_rate;
  FaultDefence defence = FaultDefence::none;
  /// For `truncated-tree`: the bits of the tree index that are kept.
  unsigned kept_bits = usual_kept_bits;
  /// For `public-r`.
  KnownKey prf_key = KnownKey::zeros;

  bool operator==(const Flaw&) const = default;

  /// The text in full, from which `parse_flaw` makes the same flaw.
  [[nodiscard]] std::string name() const;
  /// Whether the signer can still give one message the same signature each time.
  [[nodiscard]] bool repeats() const;
};

/// The n bytes that `key` names, for a public key PK.seed ‖ PK.root.
[[nodiscard]] Bytes known_key_bytes(KnownKey key, ByteView public_key);

/// The names of the kinds.
[[nodiscard]] std::vector<std::string> flaw_names();

/// Reads `shared-fors`, `public-r[=pk-seed|=pk-root]`, `faults[=RATE]`, `truncated-tree[=BITS]`, `fresh-fors` or
/// `fixed-r`, which `,verify` or `,sign-twice` may follow. Throws InputError for anything else.
[[nodiscard]] Flaw parse_flaw(std::string_view text);

}  // namespace forsmith
