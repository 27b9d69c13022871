#pragma once

#include <cstdint>
#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/kernels/party_simulation.hpp"
#include "schemes/picnic/parameters.hpp"
#include "support/little_endian.hpp"

namespace forsmith::picnic {

/// The statement that a signature proves: the signer knows a key that maps `plaintext` to `ciphertext`.
struct PublicKey {
  Bytes ciphertext;
  Bytes plaintext;
};

/// For each repetition, the first of the two parties to open: 0, 1 or 2.
using Challenges = std::vector<std::uint8_t>;

/// The byte i that the specification's H_i puts before its input.
enum class Domain : std::uint8_t { commitment = 0, challenge = 1, tape_seed = 2, commitment_seed = 4, unruh_seed = 5 };

/// A parameter set with its kernels.
class ProofSystem {
 public:
  ProofSystem(Parameters set, Backend backend);

  [[nodiscard]] const Parameters& set() const { return set_; }
  [[nodiscard]] const Circuit& circuit() const { return set_.cipher->circuit(); }
  [[nodiscard]] Backend backend() const { return backend_; }
  [[nodiscard]] const kernels::PartySimulationKernel& kernel() const { return *kernel_; }
  [[nodiscard]] const RowHash& xof() const { return xof_; }
  [[nodiscard]] RowHash hash(Domain domain) const;

  /// Finishes H_1, which has absorbed what the prover committed to, and reads the challenges from it.
  [[nodiscard]] Challenges challenges(const RowHash& committed, const PublicKey& key, ByteView salt,
                                      const Message& message) const;

  [[nodiscard]] Challenges all_challenges(ByteView digest) const;

  /// Passes the challenges that `digest` stands for to `accept`, until it declines one. Returns whether it took all.
  template <class Accept>
  bool read_challenges(ByteView digest, const Accept& accept) const {
    Bytes next_digest;
    for (unsigned missing = set_.repetitions;; digest = next_digest) {
      for (std::size_t pair = 0; pair < 4 * digest.size(); ++pair) {
        const auto value = static_cast<std::uint8_t>((digest[pair / 4] >> (6 - 2 * (pair % 4))) & 3);
        if (value == 3) continue;
        if (!accept(value)) return false;
        if (--missing == 0) return true;
      }
      next_digest = hash(Domain::challenge).digest({digest}, digest.size());
    }
  }

  [[nodiscard]] static std::vector<Backend> backends();

 private:
  Parameters set_;
  Backend backend_;
  const kernels::PartySimulationKernel* kernel_;
  RowHash xof_;
};

/// Picnic's hashes take their numbers little endian.
[[nodiscard]] inline Bytes little_endian(std::size_t value, std::size_t bytes) {
  Bytes out(bytes);
  store_little_endian(value, out.data(), bytes);
  return out;
}

}  // namespace forsmith::picnic
