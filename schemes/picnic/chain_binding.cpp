#include "schemes/picnic/chain_binding.hpp"

#include <algorithm>
#include <utility>

#include "schemes/hashes/ascon.hpp"
#include "schemes/hashes/shake.hpp"
#include "schemes/hashes/skinny.hpp"
#include "schemes/picnic/commitments.hpp"
#include "schemes/trees/chains.hpp"

namespace forsmith::picnic {
namespace {

constexpr unsigned group_size = WotsParameters::group_size;
constexpr unsigned chain_steps = WotsParameters::chain_steps;

HashFunction chain_hash_function(ChainHash hash, Backend backend) {
  if (hash == ChainHash::ascon) return ascon_hash(backend);
  return hash == ChainHash::skinny ? skinny_hash(backend) : shake256(backend);
}

/// Every fifth row: one member of each group.
template <class Byte>
Strided<Byte> group_members(Strided<Byte> rows, unsigned member) {
  return {rows[member], rows.bytes, group_size * rows.stride};
}

}  // namespace

ChainBinding::ChainBinding(const ProofSystem& system)
    : system_(&system),
      wots_(system.set().wots.value()),
      chains_(system.set().repetitions),
      hash_(chain_hash_function(wots_.hash, system.backend())),
      nodes_(chains_ * wots_.node_bytes) {}

RowHash ChainBinding::commit(const Views& views, ByteView secret) {
  derive_secrets(views, secret);
  return absorb_ends(nodes_, std::vector<unsigned>(chains_));
}

Proof ChainBinding::open(const Views& views, const Challenges& challenges) {
  advance(nodes_, std::vector<unsigned>(chains_), positions(views));
  Proof proof = views.open(challenges);
  for (std::size_t t = 0; t < chains_; ++t) {
    proof.openings[t].commitment = ByteView(nodes_).subspan(t * wots_.node_bytes, wots_.node_bytes);
  }
  return proof;
}

RowHash ChainBinding::recommit(const Views& views, const Proof& proof) {
  Bytes nodes;
  for (const Opening& opening : proof.openings) append(nodes, opening.commitment);
  return absorb_ends(std::move(nodes), positions(views));
}

void ChainBinding::derive_secrets(const Views& views, ByteView secret) {
  const Parameters& set = system_->set();
  Commitments commitments(*system_);
  commitments.commit(views);

  // The authors' program copies the key, and each G, at the length of a digest.
  Bytes padded_secret = to_bytes(secret);
  padded_secret.resize(set.digest_bytes());
  const Rows digests = commitments.digests();
  const auto unruh = [&](unsigned party) {
    return commitments.unruh_values().part(party * set.unruh_bytes(0), set.unruh ? set.digest_bytes() : 0);
  };
  const OutRows secrets = packed_out(nodes_.data(), wots_.node_bytes);
  if (!wots_.linked_secrets) {
    hash_.hash({padded_secret, digests, unruh(0), unruh(1), unruh(2)}, secrets, chains_);
    return;
  }
  Rows previous;
  for (unsigned member = 0; member < group_size; ++member) {
    hash_.hash({padded_secret, group_members(digests, member), group_members(unruh(0), member),
                group_members(unruh(1), member), group_members(unruh(2), member), previous},
               group_members(secrets, member), chains_ / group_size);
    previous = readable(group_members(secrets, member));
  }
}

std::vector<unsigned> ChainBinding::positions(const Views& views) const {
  constexpr std::size_t digit_bytes = divide_up(group_size, 2);
  constexpr unsigned plain_digits = 3;  // The other two are mirrored, which the paper takes for a checksum.
  const std::size_t groups = chains_ / group_size;
  Bytes buffer(groups * digit_bytes);
  const OutRows digits = packed_out(buffer.data(), digit_bytes);
  hash_.hash({packed(views.output_list().data(), views.output_list().size() / groups)}, digits, groups);

  std::vector<unsigned> positions(chains_);
  for (std::size_t t = 0; t < chains_; ++t) {
    const std::size_t member = t % group_size;
    const unsigned digit = (digits[t / group_size][member / 2] >> (member % 2 == 0 ? 4 : 0)) & 0xf;
    positions[t] = member < plain_digits ? digit : chain_steps - digit;
  }
  return positions;
}

void ChainBinding::advance(Bytes& nodes, std::span<const unsigned> from, std::span<const unsigned> to) const {
  constexpr std::size_t number_bytes = 4;
  std::vector<unsigned> steps(chains_);
  std::ranges::transform(to, from, steps.begin(), std::minus());
  Bytes buffer(chains_ * 2 * number_bytes);
  const OutRows labels = packed_out(buffer.data(), 2 * number_bytes);

  advance_longest_first(
      steps, packed_out(nodes.data(), wots_.node_bytes),
      [&](std::span<const std::uint32_t> order, std::span<const unsigned> sorted_steps, std::uint8_t* sorted_nodes) {
        const OutRows running_nodes = packed_out(sorted_nodes, wots_.node_bytes);
        in_lockstep(sorted_steps, [&](unsigned step, std::size_t running) {
          for (std::size_t i = 0; i < running; ++i) {
            store_little_endian(order[i] - order[i] % group_size, labels[i], number_bytes);
            store_little_endian(from[order[i]] + step, labels[i] + number_bytes, number_bytes);
          }
          hash_.hash({readable(running_nodes), readable(labels)}, running_nodes, running);
        });
      });
}

RowHash ChainBinding::absorb_ends(Bytes nodes, std::span<const unsigned> from) const {
  advance(nodes, from, std::vector(chains_, chain_steps));
  return system_->hash(Domain::challenge).absorb(nodes);
}

}  // namespace forsmith::picnic
