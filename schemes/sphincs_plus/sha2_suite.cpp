#include "schemes/sphincs_plus/sha2_suite.hpp"

#include <algorithm>
#include <array>

#include "schemes/hashes/sha2.hpp"

namespace forsmith::sphincs_plus {
namespace {

constexpr std::size_t mgf1_counter_bytes = 4;

/// ADRSc (FIPS 205, section 11.2), as the three runs of bytes that it keeps of an address.
struct CompressedAddresses {
  explicit CompressedAddresses(Addresses addresses)
      : layer(as_rows(addresses).part(3, 1)),
        tree(as_rows(addresses).part(8, 8)),
        rest(as_rows(addresses).part(19, 13)) {}

  Rows layer;
  Rows tree;
  Rows rest;
};

/// One block: the key and zeros, each byte XORed with `pad`.
Bytes key_block(const HashFunction& function, ByteView key, std::uint8_t pad) {
  Bytes block(function.block_bytes, pad);
  for (std::size_t i = 0; i < key.size(); ++i) block[i] ^= key[i];
  return block;
}

RowHash after_key_block(const HashFunction& function, ByteView key, std::uint8_t pad) {
  return RowHash(function).absorb(key_block(function, key, pad));
}

/// RFC 8017, appendix B.2.1, of a seed that is these columns.
template <class... Columns>
void mgf1(const HashFunction& function, OutRows out, std::size_t count, const Columns&... seed) {
  const RowHash hash(function);
  std::array<std::uint8_t, mgf1_counter_bytes> counter{};
  for (std::size_t done = 0; done < out.bytes; done += function.digest_bytes) {
    store_big_endian(done / function.digest_bytes, counter.data(), counter.size());
    hash.hash({seed..., ByteView(counter)}, out.part(done, std::min(function.digest_bytes, out.bytes - done)), count);
  }
}

}  // namespace

Sha2Suite::Keyed::Keyed(const HashFunction& hash, ByteView pk_seed)
    : function(hash), seeded(after_key_block(hash, pk_seed, 0)) {}

Sha2Suite::Sha2Suite(const Parameters& parameters, ByteView pk_seed, Backend backend)
    : HashSuite(parameters),
      pk_seed_(to_bytes(pk_seed)),
      narrow_(sha256(backend), pk_seed),
      wide_(parameters.n < 24 ? narrow_ : Keyed(sha512(backend), pk_seed)) {}

void Sha2Suite::hash(Addresses addresses, Rows inputs, std::uint8_t* out) const {
  if (addresses.empty()) return;
  // With k = 1, FIPS 205 hashes the one FORS root with T, and the designers' SPHINCS+ with F.
  const bool lone_root = parameters().variant == Variant::slh_dsa && addresses[0].type() == Address::Type::fors_roots;
  const Keyed& keyed = inputs.bytes > parameters().n || lone_root ? wide_ : narrow_;
  const CompressedAddresses compressed(addresses);
  Bytes storage;
  inputs = masked_if_robust(inputs, addresses.size(), storage, [&](OutRows masks) {
    mgf1(keyed.function, masks, addresses.size(), pk_seed_, compressed.layer, compressed.tree, compressed.rest);
  });
  keyed.seeded.hash({compressed.layer, compressed.tree, compressed.rest, inputs}, packed_out(out, parameters().n),
                    addresses.size());
}

void Sha2Suite::prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const {
  if (addresses.empty()) return;
  const auto [layer, tree, rest] = CompressedAddresses(addresses);
  narrow_.seeded.hash({layer, tree, rest, sk_seed}, packed_out(out, parameters().n), addresses.size());
}

void Sha2Suite::prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const {
  const HashFunction& function = wide_.function;
  Bytes storage(messages.count * function.digest_bytes);
  const OutRows inner = packed_out(storage.data(), function.digest_bytes);
  after_key_block(function, sk_prf, 0x36).hash({opt_rand, messages.head, messages.tails}, inner, messages.count);
  after_key_block(function, sk_prf, 0x5c).hash({readable(inner)}, out, messages.count);
}

void Sha2Suite::h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const {
  const HashFunction& function = wide_.function;
  Bytes storage(messages.count * function.digest_bytes);
  const OutRows inner = packed_out(storage.data(), function.digest_bytes);
  RowHash(function).hash({r, pk_seed_, pk_root, messages.head, messages.tails}, inner, messages.count);
  mgf1(function, out, messages.count, r, pk_seed_, readable(inner));
}

Symbols Sha2Suite::prf_msg_symbols(SieveBuilder& builder, ByteView sk_prf, ByteView opt_rand,
                                   const Symbols& message) const {
  const auto keyed = [&](std::uint8_t pad) { return constant_symbols(key_block(wide_.function, sk_prf, pad)); };
  const Symbols inner =
      builder.hash(joined({keyed(0x36), constant_symbols(opt_rand), message}), wide_.function.digest_bytes);
  return builder.hash(joined({keyed(0x5c), inner}), parameters().n);
}

Symbols Sha2Suite::h_msg_symbols(SieveBuilder& builder, const Symbols& r, ByteView pk_root, const Symbols& message,
                                 std::size_t bytes) const {
  const std::size_t digest = wide_.function.digest_bytes;
  const Symbols head = joined({r, constant_symbols(pk_seed_)});
  const Symbols inner = builder.hash(joined({head, constant_symbols(pk_root), message}), digest);
  Symbols out;
  for (std::size_t done = 0; done < bytes; done += digest) {
    Bytes counter;
    append_big_endian(counter, done / digest, mgf1_counter_bytes);
    out = joined({out, builder.hash(joined({head, inner, constant_symbols(counter)}), std::min(digest, bytes - done))});
  }
  return out;
}

void Sha2Suite::chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const {
  if (starts.empty() || parameters().variant == Variant::robust) {
    HashSuite::chains(starts, steps, nodes);
    return;
  }
  const auto [layer, tree, rest] = CompressedAddresses(starts);
  narrow_.seeded.iterate({layer, tree, rest}, packed_out(nodes, parameters().n), steps);
}

void Sha2Suite::hash_endings(const Address& address, ByteView start, Rows endings, std::size_t count,
                             std::uint8_t* out) const {
  if (start.empty() || parameters().variant == Variant::robust) {
    HashSuite::hash_endings(address, start, endings, count, out);
    return;
  }
  const auto [layer, tree, rest] = CompressedAddresses({&address, 1});
  const auto shared = [](Rows rows) { return ByteView(rows.data, rows.bytes); };
  wide_.seeded.hash({shared(layer), shared(tree), shared(rest), start, endings}, packed_out(out, parameters().n),
                    count);
}

EndingsHash Sha2Suite::start_h_msg(ByteView r, ByteView pk_root, const Message& head) const {
  RowHash started(wide_.function);
  started.absorb(r).absorb(pk_seed_).absorb(pk_root);
  head.read([&](ByteView piece) { started.absorb(piece); });
  return [this, r, started](Rows endings, std::size_t count, OutRows out) {
    Bytes storage(count * wide_.function.digest_bytes);
    const OutRows inner = packed_out(storage.data(), wide_.function.digest_bytes);
    started.hash({endings}, inner, count);
    mgf1(wide_.function, out, count, r, pk_seed_, readable(inner));
  };
}

void Sha2Suite::chain_mask(const Address& address, std::uint8_t* out) const {
  const auto [layer, tree, rest] = CompressedAddresses({&address, 1});
  mgf1(narrow_.function, packed_out(out, parameters().n), 1, pk_seed_, layer, tree, rest);
}

MessageCost Sha2Suite::message_cost(MessageShape shape, std::size_t digest_bytes) const {
  const HashFunction& function = wide_.function;
  const std::size_t n = parameters().n;
  const std::size_t digest = function.digest_bytes;
  return {function, function.calls(n + shape.head_bytes, shape.tail_bytes, digest) + function.blocks(digest),
          function.blocks(3 * n + shape.head_bytes + shape.tail_bytes) +
              divide_up(digest_bytes, digest) * function.blocks(2 * n + digest + mgf1_counter_bytes)};
}

}  // namespace forsmith::sphincs_plus
