#include "schemes/sphincs_plus/sponge_suite.hpp"

#include <algorithm>

namespace forsmith::sphincs_plus {

SpongeSuite::SpongeSuite(const Parameters& parameters, ByteView pk_seed, const HashFunction& sponge)
    : HashSuite(parameters),
      sponge_(sponge),
      pk_seed_(to_bytes(pk_seed)),
      plain_(sponge),
      seeded_(RowHash(sponge).absorb(pk_seed)) {}

void SpongeSuite::tweaked(Addresses addresses, Rows inputs, OutRows out) const {
  if (addresses.empty()) return;
  const Rows rows = as_rows(addresses);
  // The addresses of a batch mostly differ in their last words alone, and a narrow sponge absorbs the others once.
  std::size_t shared = 0;
  if (sponge_.block_bytes < Address::size) {
    shared = Address::size;
    for (std::size_t i = 1; i < addresses.size(); ++i) {
      shared = static_cast<std::size_t>(std::mismatch(rows[0], rows[0] + shared, rows[i]).first - rows[0]);
    }
  }
  seeded_.hash({ByteView(rows.data, shared), rows.part(shared, Address::size - shared), inputs}, out, addresses.size());
}

void SpongeSuite::hash(Addresses addresses, Rows inputs, std::uint8_t* out) const {
  Bytes storage;
  inputs = masked_if_robust(inputs, addresses.size(), storage, [&](OutRows masks) { tweaked(addresses, {}, masks); });
  tweaked(addresses, inputs, packed_out(out, parameters().n));
}

void SpongeSuite::prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const {
  tweaked(addresses, repeated(sk_seed), packed_out(out, parameters().n));
}

void SpongeSuite::prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const {
  plain_.hash({sk_prf, opt_rand, messages.head, messages.tails}, out, messages.count);
}

void SpongeSuite::h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const {
  plain_.hash({r, pk_seed_, pk_root, messages.head, messages.tails}, out, messages.count);
}

Symbols SpongeSuite::prf_msg_symbols(SieveBuilder& builder, ByteView sk_prf, ByteView opt_rand,
                                     const Symbols& message) const {
  return builder.hash(joined({constant_symbols(sk_prf), constant_symbols(opt_rand), message}), parameters().n);
}

Symbols SpongeSuite::h_msg_symbols(SieveBuilder& builder, const Symbols& r, ByteView pk_root, const Symbols& message,
                                   std::size_t bytes) const {
  return builder.hash(joined({r, constant_symbols(pk_seed_), constant_symbols(pk_root), message}), bytes);
}

void SpongeSuite::chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const {
  if (parameters().variant == Variant::robust) {
    HashSuite::chains(starts, steps, nodes);
  } else {
    seeded_.iterate({as_rows(starts)}, packed_out(nodes, parameters().n), steps);
  }
}

void SpongeSuite::hash_endings(const Address& address, ByteView start, Rows endings, std::size_t count,
                               std::uint8_t* out) const {
  if (parameters().variant == Variant::robust) {
    HashSuite::hash_endings(address, start, endings, count, out);
  } else {
    seeded_.hash({ByteView(as_rows({&address, 1}).data, Address::size), start, endings},
                 packed_out(out, parameters().n), count);
  }
}

EndingsHash SpongeSuite::start_h_msg(ByteView r, ByteView pk_root, const Message& head) const {
  RowHash started = plain_;
  started.absorb(r).absorb(pk_seed_).absorb(pk_root);
  head.read([&](ByteView piece) { started.absorb(piece); });
  return [started](Rows endings, std::size_t count, OutRows out) { started.hash({endings}, out, count); };
}

MessageCost SpongeSuite::message_cost(MessageShape shape, std::size_t digest_bytes) const {
  const std::size_t n = parameters().n;
  return {sponge_, sponge_.calls(2 * n + shape.head_bytes, shape.tail_bytes, n),
          sponge_.calls(0, 2 * n + pk_seed_.size() + shape.head_bytes + shape.tail_bytes, digest_bytes)};
}

}  // namespace forsmith::sphincs_plus
