#include "schemes/picnic/proof.hpp"

#include <utility>

namespace forsmith::picnic {
namespace {

std::size_t proof_bytes(const Parameters& set, const Challenges& challenges) {
  std::size_t bytes = set.challenge_bytes() + salt_bytes;
  for (const unsigned challenge : challenges) bytes += set.opening_bytes(challenge);
  return bytes;
}

std::optional<Challenges> decode_challenges(const Parameters& set, ByteView signature) {
  if (signature.size() < set.challenge_bytes()) return std::nullopt;
  Challenges challenges(set.repetitions);
  if (!has_zero_padding(signature, 2 * challenges.size())) return std::nullopt;
  for (std::size_t t = 0; t < challenges.size(); ++t) {
    challenges[t] =
        static_cast<std::uint8_t>((bit_at(signature, 2 * t) ? 1 : 0) + (bit_at(signature, 2 * t + 1) ? 2 : 0));
    if (challenges[t] == 3) return std::nullopt;
  }
  return challenges;
}

}  // namespace

Bytes encode_proof(const Parameters& set, const Proof& proof) {
  Bytes signature(set.challenge_bytes());
  signature.reserve(proof_bytes(set, proof.challenges));
  for (std::size_t t = 0; t < proof.challenges.size(); ++t) {
    add_bit(signature, 2 * t, proof.challenges[t] == 1);
    add_bit(signature, 2 * t + 1, proof.challenges[t] == 2);
  }
  append(signature, proof.salt);
  for (const auto& [commitment, unruh, transcript, first_seed, second_seed, key_share] : proof.openings) {
    for (const ByteView part : {commitment, unruh, transcript, first_seed, second_seed, key_share}) {
      append(signature, part);
    }
  }
  return signature;
}

std::optional<Proof> decode_proof(const Parameters& set, ByteView signature) {
  std::optional<Challenges> challenges = decode_challenges(set, signature);
  if (!challenges || signature.size() != proof_bytes(set, *challenges)) return std::nullopt;

  ByteView rest = signature.subspan(set.challenge_bytes());
  const auto take = [&](std::size_t bytes) { return std::exchange(rest, rest.subspan(bytes)).first(bytes); };
  Proof proof{.challenges = std::move(*challenges), .salt = take(salt_bytes), .openings = {}};
  proof.openings.reserve(set.repetitions);
  for (const unsigned challenge : proof.challenges) {
    const Opening opening{.commitment = take(set.wots ? set.wots->node_bytes : set.digest_bytes()),
                          .unruh = take(set.wots ? 0 : set.unruh_bytes((challenge + 2) % parties)),
                          .transcript = take(set.transcript_bytes()),
                          .first_seed = take(set.seed_bytes),
                          .second_seed = take(set.seed_bytes),
                          .key_share = take(challenge == 0 ? 0 : set.block_bytes())};
    if (!has_zero_padding(opening.transcript, set.cipher->and_gates)) return std::nullopt;
    if (challenge != 0 && !has_zero_padding(opening.key_share, set.cipher->block_bits)) return std::nullopt;
    proof.openings.push_back(opening);
  }
  return proof;
}

}  // namespace forsmith::picnic
