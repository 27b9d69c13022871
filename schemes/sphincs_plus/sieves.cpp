#include "schemes/sphincs_plus/sieves.hpp"

#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"

namespace forsmith::sphincs_plus {
namespace {

/// The output of H_msg that is zero but for these bits of the instance's number.
Bytes output_with_instance(const Parameters& set, std::uint64_t bits) {
  const unsigned leaf_bits = set.subtree_height();
  const unsigned tree_bits = set.h - leaf_bits;
  Bytes output(zero_field_bytes(set.z) + DigestLayout(set).leaves_bytes());
  append_big_endian(output, bits >> leaf_bits & low_mask(tree_bits), bytes_for_bits(tree_bits));
  append_big_endian(output, bits & low_mask(leaf_bits), bytes_for_bits(leaf_bits));
  return output;
}

std::optional<SievePlan> finish_with_h_msg(const PublicKey& key, SieveBuilder& builder, const Symbols& r,
                                           const Symbols& message, InstanceFilter filter, const Symbols& kept) {
  // A hit is hashed again, so a sieve pays only while hits are few.
  constexpr double largest_share = 1.0 / 16;
  const Bytes mask = output_with_instance(key.set(), filter.mask);
  const Symbols digest = key.suite->h_msg_symbols(builder, r, key.root, message, mask.size());
  std::optional<SievePlan> plan = builder.finish(digest, mask, output_with_instance(key.set(), filter.value), kept);
  return plan && plan->share() <= largest_share ? plan : std::nullopt;
}

std::optional<SieveBuilder> builder_for(const PublicKey& key) {
  return key.set().mitigation == FewTimeKind{} ? key.suite->sieve_builder() : std::nullopt;
}

}  // namespace

std::optional<SievePlan> query_sieve(const PublicKey& key, ByteView sk_prf, ByteView opt_rand, ByteView framed_head,
                                     InstanceFilter filter) {
  std::optional<SieveBuilder> builder = builder_for(key);
  // Under FORS+C, the signer's search for a counter comes between the two hashes.
  if (!builder || key.set().z > 0) return std::nullopt;
  const Symbols message = joined({constant_symbols(framed_head), number_symbols(std::endian::big)});
  const Symbols r = key.suite->prf_msg_symbols(*builder, sk_prf, opt_rand, message);
  return finish_with_h_msg(key, *builder, r, message, filter, r);
}

std::optional<SievePlan> try_sieve(const PublicKey& key, ByteView randomizer, ByteView framed, InstanceFilter filter) {
  std::optional<SieveBuilder> builder = builder_for(key);
  const Symbols number = number_symbols(std::endian::little);
  const std::size_t n = key.set().n;
  if (!builder || n < number.size()) return std::nullopt;
  const Symbols r = joined({number, constant_symbols(randomizer.first(n).subspan(number.size()))});
  // A FORS+C counter is hashed after the message.
  const Symbols message = constant_symbols(concatenate({framed, randomizer.subspan(n)}));
  return finish_with_h_msg(key, *builder, r, message, filter, {});
}

}  // namespace forsmith::sphincs_plus
