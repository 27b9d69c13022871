#include "schemes/picnic/views.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "support/parallel.hpp"

namespace forsmith::picnic {
namespace {

constexpr std::size_t whole_words(std::size_t bytes) { return 8 * divide_up(bytes, 8); }

/// Makes `missing` the XOR of the other three.
void xor_of_three(std::uint8_t* __restrict missing, const std::uint8_t* a, const std::uint8_t* b, ByteView total) {
#pragma omp simd
  for (std::size_t i = 0; i < total.size(); ++i) missing[i] = a[i] ^ b[i] ^ total[i];
}

Bytes row_constants_for(const Circuit& circuit, const PublicKey& key) {
  return circuit.row_values(circuit.public_values(key.plaintext));
}

}  // namespace

Witness::Witness(const Circuit& circuit, const Assignment& values)
    : key(circuit.key_of(values)),
      gate_results(bytes_for_bits(circuit.gates().size())),
      output(circuit.output_of(values)),
      row_values(circuit.row_values(values)) {
  values.add_to_bytes(variable::gates, gate_results, circuit.gates().size());
}

Views::Views(const ProofSystem& system, std::size_t per_repetition)
    : system_(&system),
      per_repetition_(per_repetition),
      output_list_(parties * system.set().block_bytes() * system.set().repetitions) {
  const Parameters& set = system.set();
  const std::size_t block = set.block_bytes();
  const std::size_t transcript = set.transcript_bytes();
  const std::size_t tape_offset = set.seed_bytes + 8;
  const std::size_t transcript_offset = tape_offset + whole_words(block + transcript);
  const std::size_t output_offset = transcript_offset + whole_words(transcript);
  const std::size_t record_bytes = output_offset + whole_words(block);
  records_ = std::make_unique_for_overwrite<std::uint8_t[]>(size() * record_bytes);

  const OutRows records = packed_out(records_.get(), record_bytes);
  seed_ = records.part(0, set.seed_bytes);
  tape_label_ = records.part(set.seed_bytes, 6);
  party_ = tape_label_.part(2, 1);
  adds_constants_ = records.part(set.seed_bytes + 6, 1);
  key_share_ = records.part(tape_offset, block);
  randomness_ = records.part(tape_offset + block, transcript);
  transcript_ = records.part(transcript_offset, transcript);
  output_ = records.part(output_offset, block);
}

template <class Work>
void Views::for_each_block(const Work& work) {
  // A narrow block costs the kernel as much as a full one, so it pays only where it takes hashing off another thread.
  constexpr std::size_t narrowest = 48;
  const std::size_t repetitions = system_->set().repetitions;
  const std::size_t blocks = std::max(divide_up(repetitions, system_->kernel().lanes),
                                      std::min<std::size_t>(thread_count(), repetitions / narrowest));
  parallel_for(blocks, [&](std::size_t i) {
    const std::size_t first = i * repetitions / blocks;
    work(Block{.first = first, .repetitions = (i + 1) * repetitions / blocks - first});
  });
}

Views::Views(const ProofSystem& system, const PublicKey& key, const Witness& witness, const Message& entropy,
             ByteView salt)
    : Views(system, parties) {
  const Parameters& set = system.set();
  const Bytes seeds = system.xof().digest(
      {witness.key, &entropy, key.ciphertext, key.plaintext, little_endian(set.cipher->block_bits, 2)},
      size() * set.seed_bytes + salt_bytes);
  salt_ = to_bytes(salt.empty() ? ByteView(seeds).last(salt_bytes) : salt);
  const Bytes row_constants = row_constants_for(system.circuit(), key);

  for_each_block([&](Block block) {
    const std::size_t end = block.first + block.repetitions;
    for (std::size_t view = parties * block.first; view < parties * end; ++view) {
      seat(view, static_cast<unsigned>(view % parties), &seeds[view * set.seed_bytes]);
    }
    expand_tapes(block);
    simulate(block, row_constants, &witness);
    // The three shares of a wire sum to its value, so party 2 need not be run.
    for (std::size_t t = block.first; t < end; ++t) {
      complete_share(key_share_, parties * t + 2, witness.key);
      complete_share(transcript_, parties * t + 2, witness.gate_results);
      complete_share(output_, parties * t + 2, witness.output);
    }
    copy_rows(outputs().from(parties * block.first),
              packed_out(output_list_.data(), output_.bytes).from(parties * block.first), parties * block.repetitions);
  });
}

Views::Views(const ProofSystem& system, const PublicKey& key, const Proof& proof) : Views(system, 2) {
  salt_ = to_bytes(proof.salt);
  const Bytes row_constants = row_constants_for(system.circuit(), key);

  for_each_block([&](Block block) {
    const std::size_t end = block.first + block.repetitions;
    for (std::size_t t = block.first; t < end; ++t) {
      seat(2 * t, proof.challenges[t], proof.openings[t].first_seed.data());
      seat(2 * t + 1, (proof.challenges[t] + 1U) % parties, proof.openings[t].second_seed.data());
    }
    expand_tapes(block);
    for (std::size_t t = block.first; t < end; ++t) {
      std::ranges::copy(proof.openings[t].key_share, key_share_[party(2 * t) == 2 ? 2 * t : 2 * t + 1]);
      std::ranges::copy(proof.openings[t].transcript, transcript_[2 * t + 1]);
    }
    simulate(block, row_constants, nullptr);
    const OutRows listed = packed_out(output_list_.data(), output_.bytes);
    for (std::size_t t = block.first; t < end; ++t) {
      for (const std::size_t view : {2 * t, 2 * t + 1}) {
        std::copy_n(output_[view], output_.bytes, listed[parties * t + party(view)]);
      }
      complete_output(t, (proof.challenges[t] + 2U) % parties, key.ciphertext);
    }
  });
}

void Views::seat(std::size_t view, unsigned party, const std::uint8_t* seed) {
  std::copy_n(seed, seed_.bytes, seed_[view]);
  store_little_endian(repetition(view), tape_label_[view], 2);
  store_little_endian(party, tape_label_[view] + 2, 2);
  store_little_endian(randomness_.bytes + (party == 2 ? 0 : key_share_.bytes), tape_label_[view] + 4, 2);
  const bool adds = party == 0 || system_->set().cipher->constants_added_by == ConstantsAddedBy::every_party;
  *adds_constants_[view] = adds ? 1 : 0;
}

void Views::expand_tapes(Block block) {
  const Parameters& set = system_->set();
  const std::size_t first = per_repetition_ * block.first;
  const std::size_t count = per_repetition_ * block.repetitions;
  // The seed's digest waits where the tape will be, which is longer.
  const OutRows tapes = key_share_.part(0, key_share_.bytes + randomness_.bytes).from(first);
  const OutRows digests = tapes.part(0, set.digest_bytes());
  system_->hash(Domain::tape_seed).hash({seeds().from(first)}, digests, count);
  system_->xof().hash({readable(digests), salt_, readable(tape_label_.from(first))}, tapes, count);

  for (std::size_t view = first; view < first + count; ++view) {
    // Party 2's tape has no key share.
    if (party(view) == 2) std::memmove(randomness_[view], key_share_[view], randomness_.bytes);
    clear_padding({key_share_[view], key_share_.bytes}, set.cipher->block_bits);
  }
}

void Views::simulate(Block block, ByteView row_constants, const Witness* witness) {
  struct alignas(kernels::PartySimulationKernel::scratch_alignment) ScratchLine {
    std::array<std::uint8_t, kernels::PartySimulationKernel::scratch_alignment> bytes;
  };
  const kernels::SharedCircuit circuit = system_->circuit().for_kernel();
  const auto scratch = std::make_unique_for_overwrite<ScratchLine[]>(
      divide_up(system_->kernel().scratch_bytes(circuit), sizeof(ScratchLine)));

  const auto party_at = [&](std::size_t view) -> kernels::PartyPair::Party {
    return {.key_share = key_share_[view],
            .randomness = randomness_[view],
            .adds_constants = adds_constants_[view],
            .transcript = transcript_[view],
            .output_share = output_[view]};
  };
  const std::size_t view = per_repetition_ * block.first;
  system_->kernel().simulate(circuit,
                             {.repetitions = block.repetitions,
                              .stride = per_repetition_ * seed_.stride,
                              .first = party_at(view),
                              .second = party_at(view + 1),
                              .row_constants = row_constants.data(),
                              .row_values = witness != nullptr ? witness->row_values.data() : nullptr,
                              .third_randomness = witness != nullptr ? randomness_[view + 2] : nullptr},
                             scratch.get());
}

void Views::complete_share(OutRows shares, std::size_t view, ByteView total) {
  xor_of_three(shares[view], shares[view - 1], shares[view - 2], total);
}

void Views::complete_output(std::size_t repetition, unsigned party, ByteView output) {
  const OutRows shares = packed_out(output_list_.data(), output.size()).from(parties * repetition);
  xor_of_three(shares[party], shares[(party + 1) % parties], shares[(party + 2) % parties], output);
}

Proof Views::open(const Challenges& challenges) const {
  const auto row = [](OutRows rows, std::size_t view) { return ByteView(rows[view], rows.bytes); };
  Proof proof{.challenges = challenges, .salt = salt_, .openings = {}};
  proof.openings.reserve(challenges.size());
  for (std::size_t t = 0; t < challenges.size(); ++t) {
    const std::size_t first = parties * t + challenges[t];
    const std::size_t second = parties * t + (challenges[t] + 1U) % parties;
    proof.openings.push_back({.transcript = row(transcript_, second),
                              .first_seed = row(seed_, first),
                              .second_seed = row(seed_, second),
                              .key_share = challenges[t] == 0 ? ByteView() : row(key_share_, parties * t + 2)});
  }
  return proof;
}

}  // namespace forsmith::picnic
