#pragma once

#include "schemes/hashes/row_hash.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// FIPS 205, section 11.1, over any function with output of any length.
class SpongeSuite final : public HashSuite {
 public:
  SpongeSuite(const Parameters& parameters, ByteView pk_seed, const HashFunction& sponge);

  void hash(Addresses addresses, Rows inputs, std::uint8_t* out) const override;
  void prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const override;
  void prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const override;
  void h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const override;
  void chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const override;
  void hash_endings(const Address& address, ByteView start, Rows endings, std::size_t count,
                    std::uint8_t* out) const override;
  [[nodiscard]] EndingsHash start_h_msg(ByteView r, ByteView pk_root, const Message& head) const override;
  [[nodiscard]] MessageCost message_cost(MessageShape shape, std::size_t digest_bytes) const override;
  [[nodiscard]] std::optional<SieveBuilder> sieve_builder() const override { return SieveBuilder(sponge_); }
  [[nodiscard]] Symbols prf_msg_symbols(SieveBuilder& builder, ByteView sk_prf, ByteView opt_rand,
                                        const Symbols& message) const override;
  [[nodiscard]] Symbols h_msg_symbols(SieveBuilder& builder, const Symbols& r, ByteView pk_root, const Symbols& message,
                                      std::size_t bytes) const override;

 private:
  /// The hash of PK.seed, each address and its input.
  void tweaked(Addresses addresses, Rows inputs, OutRows out) const;

  HashFunction sponge_;
  Bytes pk_seed_;
  RowHash plain_;
  RowHash seeded_;
};

}  // namespace forsmith::sphincs_plus
