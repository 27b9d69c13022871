#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "schemes/picnic/proof.hpp"
#include "schemes/picnic/proof_system.hpp"
#include "support/rows.hpp"

namespace forsmith::picnic {

/// What a prover claims went through the circuit. If a gate's result is wrong, it is party 2 that lies about it.
struct Witness {
  Witness(const Circuit& circuit, const Assignment& values);

  Bytes key;
  Bytes gate_results;
  Bytes output;
  Bytes row_values;
};

/// ZKB++'s parties in every repetition: all three for a prover, and the two opened ones for a verifier. Views are
/// numbered by repetition, then in the order in which the parties follow each other.
class Views {
 public:
  /// Picnic 3.0, signing steps 1 to 3. The seeds and salt are derived from `entropy`, unless a salt is given.
  Views(const ProofSystem& system, const PublicKey& key, const Witness& witness, const Message& entropy,
        ByteView salt = {});
  /// The same steps as far as a proof shows them.
  Views(const ProofSystem& system, const PublicKey& key, const Proof& proof);

  [[nodiscard]] std::size_t per_repetition() const { return per_repetition_; }
  [[nodiscard]] std::size_t size() const { return per_repetition_ * system_->set().repetitions; }
  [[nodiscard]] std::size_t repetition(std::size_t view) const {
    return per_repetition_ == 2 ? view / 2 : view / parties;
  }
  [[nodiscard]] unsigned party(std::size_t view) const { return *party_[view]; }

  [[nodiscard]] ByteView salt() const { return salt_; }
  [[nodiscard]] Rows seeds() const { return readable(seed_); }
  [[nodiscard]] Rows key_shares() const { return readable(key_share_); }
  [[nodiscard]] Rows transcripts() const { return readable(transcript_); }
  [[nodiscard]] Rows outputs() const { return readable(output_); }

  /// The output shares of all three parties, by repetition and party.
  [[nodiscard]] ByteView output_list() const { return output_list_; }
  /// Sets one entry of that list so that the repetition's three sum to `output`.
  void complete_output(std::size_t repetition, unsigned party, ByteView output);

  /// A prover's answer, but for the commitments.
  [[nodiscard]] Proof open(const Challenges& challenges) const;

 private:
  struct Block {
    std::size_t first;
    std::size_t repetitions;
  };

  Views(const ProofSystem& system, std::size_t per_repetition);

  /// Splits the repetitions among threads, in blocks that the kernel takes in one call.
  template <class Work>
  void for_each_block(const Work& work);
  /// Makes a view that of `party` with this seed, and writes the label from which its tape is derived.
  void seat(std::size_t view, unsigned party, const std::uint8_t* seed);
  void expand_tapes(Block block);
  void simulate(Block block, ByteView row_constants, const Witness* witness);
  /// Sets party 2's string so that it and those of the two views before it sum to `total`.
  static void complete_share(OutRows shares, std::size_t view, ByteView total);

  const ProofSystem* system_;
  std::size_t per_repetition_;
  Bytes salt_;
  Bytes output_list_;
  std::unique_ptr<std::uint8_t[]> records_;  // Not a vector: each thread is the first to touch its own block.
  OutRows seed_;
  OutRows tape_label_;
  OutRows party_;
  OutRows adds_constants_;
  OutRows key_share_;
  OutRows randomness_;
  OutRows transcript_;
  OutRows output_;
};

}  // namespace forsmith::picnic
