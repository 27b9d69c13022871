#include "schemes/picnic/commitments.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "support/parallel.hpp"

namespace forsmith::picnic {
namespace {

/// Whole repetitions for both prover and verifier, and whole calls of the widest Keccak kernel.
constexpr std::size_t views_per_batch = 96;
constexpr std::size_t longest_digest = 64;

struct ViewBatch {
  ViewBatch(const Views& views, std::size_t batch)
      : first(batch * views_per_batch), count(std::min(views_per_batch, views.size() - first)) {}

  std::size_t first;
  std::size_t count;
};

/// Makes pieces on all threads and absorbs them in order. Whichever thread finds the next piece ready and the hash
/// free absorbs it, so none ever waits.
template <class MakePiece>
void absorb_as_made(RowHash& hash, std::size_t count, const MakePiece& make_piece) {
  std::vector<ByteView> pieces(count);
  std::vector<std::atomic<bool>> ready(count);
  std::size_t absorbed = 0;
  const auto absorb_ready = [&] {
    while (absorbed < count && ready[absorbed]) hash.absorb(pieces[absorbed++]);
  };
  std::mutex absorbing;
  parallel_for(count, [&](std::size_t i) {
    pieces[i] = make_piece(i);
    ready[i] = true;
    if (const std::unique_lock lock(absorbing, std::try_to_lock); lock) absorb_ready();
  });
  absorb_ready();
}

}  // namespace

Commitments::Commitments(const ProofSystem& system)
    : system_(&system),
      digests_(digest_offset(system.set().repetitions, 0)),
      unruh_values_(unruh_offset(system.set().repetitions, 0)) {}

std::size_t Commitments::digest_offset(std::size_t repetition, unsigned party) const {
  return (parties * repetition + party) * system_->set().digest_bytes();
}

std::size_t Commitments::unruh_offset(std::size_t repetition, unsigned party) const {
  const Parameters& set = system_->set();
  return (2 * repetition + party) * set.unruh_bytes(0) + repetition * set.unruh_bytes(2);
}

ByteView Commitments::unruh_value(std::size_t repetition, unsigned party) const {
  return ByteView(unruh_values_).subspan(unruh_offset(repetition, party), system_->set().unruh_bytes(party));
}

void Commitments::take_unopened(const Proof& proof) {
  for (std::size_t t = 0; t < proof.openings.size(); ++t) {
    const unsigned party = (proof.challenges[t] + 2U) % parties;
    std::ranges::copy(proof.openings[t].commitment, digests_.data() + digest_offset(t, party));
    std::ranges::copy(proof.openings[t].unruh, unruh_values_.data() + unruh_offset(t, party));
  }
}

void Commitments::give_unopened(Proof& proof) const {
  for (std::size_t t = 0; t < proof.openings.size(); ++t) {
    const unsigned party = (proof.challenges[t] + 2U) % parties;
    proof.openings[t].commitment = ByteView(digests_).subspan(digest_offset(t, party), system_->set().digest_bytes());
    proof.openings[t].unruh = unruh_value(t, party);
  }
}

void Commitments::commit(const Views& views) {
  parallel_for(divide_up(views.size(), views_per_batch), [&](std::size_t batch) {
    compute_digests(views, batch);
    if (system_->set().unruh) compute_unruh_values(views, batch);
  });
}

RowHash Commitments::commit_and_absorb(const Views& views) {
  const std::size_t batches = divide_up(views.size(), views_per_batch);
  RowHash hash = system_->hash(Domain::challenge);
  absorb_as_made(hash, 1 + (system_->set().unruh ? 2 : 1) * batches, [&](std::size_t piece) {
    if (piece == 0) return views.output_list();
    return piece <= batches ? compute_digests(views, piece - 1) : compute_unruh_values(views, piece - 1 - batches);
  });
  return hash;
}

ByteView Commitments::compute_digests(const Views& views, std::size_t batch) {
  const auto [first, count] = ViewBatch(views, batch);
  std::array<std::uint8_t, views_per_batch * longest_digest> buffer;
  const OutRows digests = packed_out(buffer.data(), system_->set().digest_bytes());
  system_->hash(Domain::commitment_seed).hash({views.seeds().from(first)}, digests, count);
  system_->hash(Domain::commitment)
      .hash({readable(digests), views.key_shares().from(first), views.transcripts().from(first),
             views.outputs().from(first)},
            digests, count);
  for (std::size_t i = 0; i < count; ++i) {
    std::copy_n(digests[i], digests.bytes,
                &digests_[digest_offset(views.repetition(first + i), views.party(first + i))]);
  }
  return {digests_.data() + digest_offset(views.repetition(first), 0),
          digests_.data() + digest_offset(views.repetition(first + count), 0)};
}

ByteView Commitments::compute_unruh_values(const Views& views, std::size_t batch) {
  const Parameters& set = system_->set();
  const auto [first, count] = ViewBatch(views, batch);
  std::array<std::uint8_t, views_per_batch * longest_digest> buffer;
  const OutRows digests = packed_out(buffer.data(), set.digest_bytes());
  system_->hash(Domain::unruh_seed).hash({views.seeds().from(first)}, digests, count);

  // Party 2's input and output are longer by its key share, so its views are hashed apart from the others.
  Bytes gathered(count * (digests.bytes + set.block_bytes() + set.transcript_bytes()));
  for (const bool with_key_share : {false, true}) {
    const std::size_t key_bytes = with_key_share ? set.block_bytes() : 0;
    const OutRows inputs = packed_out(gathered.data(), digests.bytes + key_bytes + set.transcript_bytes());
    std::array<std::uint8_t*, views_per_batch> targets;
    std::size_t rows = 0;
    for (std::size_t view = first; view < first + count; ++view) {
      if ((views.party(view) == 2) != with_key_share) continue;
      std::uint8_t* next = std::copy_n(digests[view - first], digests.bytes, inputs[rows]);
      next = std::copy_n(views.key_shares()[view], key_bytes, next);
      std::copy_n(views.transcripts()[view], set.transcript_bytes(), next);
      targets[rows++] = &unruh_values_[unruh_offset(views.repetition(view), views.party(view))];
    }
    const OutRows values = inputs.part(0, set.unruh_bytes(with_key_share ? 2 : 0));
    system_->xof().hash({readable(inputs), little_endian(values.bytes, 2)}, values, rows);
    for (std::size_t i = 0; i < rows; ++i) std::copy_n(values[i], values.bytes, targets[i]);
  }
  return {unruh_values_.data() + unruh_offset(views.repetition(first), 0),
          unruh_values_.data() + unruh_offset(views.repetition(first + count), 0)};
}

}  // namespace forsmith::picnic
