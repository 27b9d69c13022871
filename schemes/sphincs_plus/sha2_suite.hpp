#pragma once

#include "schemes/hashes/row_hash.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// FIPS 205, section 11.2, and the robust variant of SPHINCS+ 3.1.
class Sha2Suite final : public HashSuite {
 public:
  Sha2Suite(const Parameters& parameters, ByteView pk_seed, Backend backend);

  void hash(Addresses addresses, Rows inputs, std::uint8_t* out) const override;
  void prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const override;
  void prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const override;
  void h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const override;
  void chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const override;
  void hash_endings(const Address& address, ByteView start, Rows endings, std::size_t count,
                    std::uint8_t* out) const override;
  [[nodiscard]] EndingsHash start_h_msg(ByteView r, ByteView pk_root, const Message& head) const override;
  void chain_mask(const Address& address, std::uint8_t* out) const override;
  [[nodiscard]] MessageCost message_cost(MessageShape shape, std::size_t digest_bytes) const override;
  [[nodiscard]] std::optional<SieveBuilder> sieve_builder() const override { return SieveBuilder(wide_.function); }
  [[nodiscard]] Symbols prf_msg_symbols(SieveBuilder& builder, ByteView sk_prf, ByteView opt_rand,
                                        const Symbols& message) const override;
  [[nodiscard]] Symbols h_msg_symbols(SieveBuilder& builder, const Symbols& r, ByteView pk_root, const Symbols& message,
                                      std::size_t bytes) const override;

 private:
  struct Keyed {
    Keyed(const HashFunction& hash, ByteView pk_seed);

    HashFunction function;
    /// After a block of PK.seed and zeros.
    RowHash seeded;
  };

  Bytes pk_seed_;
  /// SHA-256, for F and PRF.
  Keyed narrow_;
  /// For all else: SHA-512 from n = 24 on.
  Keyed wide_;
};

}  // namespace forsmith::sphincs_plus
