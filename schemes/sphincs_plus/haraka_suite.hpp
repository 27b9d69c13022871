#pragma once

#include "schemes/hashes/row_hash.hpp"
#include "schemes/sphincs_plus/sponge_suite.hpp"

namespace forsmith::sphincs_plus {

/// SPHINCS+ 3.1 over Haraka. PK.seed enters only through the round keys. F and PRF are one call of Haraka-512, and
/// all else is the sponge construction.
class HarakaSuite final : public HashSuite {
 public:
  HarakaSuite(const Parameters& parameters, ByteView pk_seed, Backend backend);

  void hash(Addresses addresses, Rows inputs, std::uint8_t* out) const override;
  void prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const override;
  void prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const override {
    sponge_.prf_msg(sk_prf, opt_rand, messages, out);
  }
  void h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const override {
    sponge_.h_msg(r, pk_root, messages, out);
  }
  void chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const override;
  [[nodiscard]] EndingsHash start_h_msg(ByteView r, ByteView pk_root, const Message& head) const override {
    return sponge_.start_h_msg(r, pk_root, head);
  }
  void chain_mask(const Address& address, std::uint8_t* out) const override;
  [[nodiscard]] MessageCost message_cost(MessageShape shape, std::size_t digest_bytes) const override {
    return sponge_.message_cost(shape, digest_bytes);
  }
  [[nodiscard]] std::optional<SieveBuilder> sieve_builder() const override { return sponge_.sieve_builder(); }
  [[nodiscard]] Symbols prf_msg_symbols(SieveBuilder& builder, ByteView sk_prf, ByteView opt_rand,
                                        const Symbols& message) const override {
    return sponge_.prf_msg_symbols(builder, sk_prf, opt_rand, message);
  }
  [[nodiscard]] Symbols h_msg_symbols(SieveBuilder& builder, const Symbols& r, ByteView pk_root, const Symbols& message,
                                      std::size_t bytes) const override {
    return sponge_.h_msg_symbols(builder, r, pk_root, message, bytes);
  }

 private:
  [[nodiscard]] HashFunction keyed(HashFunction function) const;

  Bytes round_keys_;
  SpongeSuite sponge_;
  RowHash haraka256_;
  RowHash haraka512_;
};

}  // namespace forsmith::sphincs_plus
