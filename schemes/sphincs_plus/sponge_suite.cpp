#include "schemes/sphincs_plus/sponge_suite.hpp"

namespace forsmith::sphincs_plus {

SpongeSuite::SpongeSuite(const Parameters& parameters, ByteView pk_seed, const HashFunction& sponge)
    : HashSuite(parameters), pk_seed_(to_bytes(pk_seed)), plain_(sponge), seeded_(RowHash(sponge).absorb(pk_seed)) {}

void SpongeSuite::hash(Addresses addresses, Rows inputs, std::uint8_t* out) const {
  const std::size_t count = addresses.size();
  Bytes storage;
  if (parameters().variant == Variant::robust) {
    storage.resize(count * inputs.bytes);
    const OutRows masked = packed_out(storage.data(), inputs.bytes);
    seeded_.hash({as_rows(addresses)}, masked, count);
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t i = 0; i < inputs.bytes; ++i) masked[row][i] ^= inputs[row][i];
    }
    inputs = readable(masked);
  }
  seeded_.hash({as_rows(addresses), inputs}, packed_out(out, parameters().n), count);
}

void SpongeSuite::prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const {
  seeded_.hash({as_rows(addresses), sk_seed}, packed_out(out, parameters().n), addresses.size());
}

void SpongeSuite::prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const {
  plain_.hash({sk_prf, opt_rand, messages.head, messages.tails}, out, messages.count);
}

void SpongeSuite::h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const {
  plain_.hash({r, pk_seed_, pk_root, messages.head, messages.tails}, out, messages.count);
}

void SpongeSuite::chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const {
  if (parameters().variant == Variant::robust) {
    HashSuite::chains(starts, steps, nodes);
  } else {
    seeded_.iterate({as_rows(starts)}, packed_out(nodes, parameters().n), steps);
  }
}

}  // namespace forsmith::sphincs_plus
