#include "schemes/sphincs_plus/haraka_suite.hpp"

#include "schemes/hashes/haraka.hpp"

namespace forsmith::sphincs_plus {

HarakaSuite::HarakaSuite(const Parameters& parameters, ByteView pk_seed, Backend backend)
    : HashSuite(parameters),
      round_keys_(RowHash(haraka_sponge(backend)).digest({pk_seed}, haraka_key_bytes)),
      sponge_(parameters, {}, keyed(haraka_sponge(backend))),
      haraka256_(keyed(haraka256(backend))),
      haraka512_(keyed(haraka512(backend))) {}

HashFunction HarakaSuite::keyed(HashFunction function) const {
  function.constants = round_keys_.data();
  return function;
}

void HarakaSuite::hash(Addresses addresses, Rows inputs, std::uint8_t* out) const {
  if (inputs.bytes > parameters().n) {
    sponge_.hash(addresses, inputs, out);
    return;
  }
  Bytes storage;
  inputs = masked_if_robust(inputs, addresses.size(), storage,
                            [&](OutRows masks) { haraka256_.hash({as_rows(addresses)}, masks, addresses.size()); });
  haraka512_.hash({as_rows(addresses), inputs}, packed_out(out, parameters().n), addresses.size());
}

void HarakaSuite::prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const {
  haraka512_.hash({as_rows(addresses), sk_seed}, packed_out(out, parameters().n), addresses.size());
}

void HarakaSuite::chain_mask(const Address& address, std::uint8_t* out) const {
  haraka256_.hash({as_rows({&address, 1})}, packed_out(out, parameters().n), 1);
}

void HarakaSuite::chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const {
  if (parameters().variant == Variant::robust) {
    HashSuite::chains(starts, steps, nodes);
  } else {
    haraka512_.iterate({as_rows(starts)}, packed_out(nodes, parameters().n), steps);
  }
}

}  // namespace forsmith::sphincs_plus
