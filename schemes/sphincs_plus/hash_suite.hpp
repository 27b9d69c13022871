#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "schemes/hashes/hash_function.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sieve/builder.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith::sphincs_plus {

/// The framed messages of a batch: a head that they share, then a tail of their own.
struct MessageShape {
  std::size_t head_bytes = 0;
  std::size_t tail_bytes = 0;
};

/// The calls of a primitive that one message of a batch costs. With `kernel_calls_per_second`, it gives the limit that
/// hashing sets on an attack.
struct MessageCost {
  /// Its constants may be the suite's, so it must not outlive that.
  HashFunction function;
  std::size_t prf_msg_calls = 0;
  /// With a different R for each message.
  std::size_t h_msg_calls = 0;
};

/// Finishes a hash whose start is already absorbed, once for each of `count` endings.
using EndingsHash = std::function<void(Rows endings, std::size_t count, OutRows out)>;

/// The functions of FIPS 205, section 4.1, for one PK.seed and in batches. They are all that a hash family supplies.
/// Nodes are n bytes each, packed.
class HashSuite : public Interface {
 public:
  explicit HashSuite(const Parameters& parameters) : parameters_(&parameters) {}

  [[nodiscard]] const Parameters& parameters() const { return *parameters_; }

  /// F, H or T, as the length of the inputs says. An output may overwrite its own input.
  virtual void hash(Addresses addresses, Rows inputs, std::uint8_t* out) const = 0;
  virtual void prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const = 0;
  virtual void prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const = 0;
  virtual void h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const = 0;

  /// Algorithm 5 for many chains, each from the step in its address. `steps` is in falling order. A family overrides
  /// this only for speed.
  virtual void chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const;

  /// `hash` of inputs that share their address and all but their ending. A family overrides this only for speed.
  virtual void hash_endings(const Address& address, ByteView start, Rows endings, std::size_t count,
                            std::uint8_t* out) const;

  /// `h_msg` with one R, of messages that all start with `head`. A family overrides this to read `head` only once. The
  /// result must not outlive the suite or the arguments.
  [[nodiscard]] virtual EndingsHash start_h_msg(ByteView r, ByteView pk_root, const Message& head) const;

  /// The n bytes with which a robust set masks the input of F. The default is a sponge's: the hash of the address.
  virtual void chain_mask(const Address& address, std::uint8_t* out) const { prf({&address, 1}, {}, out); }

  [[nodiscard]] virtual MessageCost message_cost(MessageShape shape, std::size_t digest_bytes) const = 0;

  /// A suite that has a builder also has `prf_msg` and `h_msg` on symbols, and so can be sieved.
  [[nodiscard]] virtual std::optional<SieveBuilder> sieve_builder() const { return std::nullopt; }
  [[nodiscard]] virtual Symbols prf_msg_symbols(SieveBuilder& /*builder*/, ByteView /*sk_prf*/, ByteView /*opt_rand*/,
                                                const Symbols& /*message*/) const {
    return {};
  }
  [[nodiscard]] virtual Symbols h_msg_symbols(SieveBuilder& /*builder*/, const Symbols& /*r*/, ByteView /*pk_root*/,
                                              const Symbols& /*message*/, std::size_t /*bytes*/) const {
    return {};
  }

 protected:
  /// The inputs as a robust variant hashes them: in `storage`, XORed with what `write_masks` writes there.
  template <class WriteMasks>
  [[nodiscard]] Rows masked_if_robust(Rows inputs, std::size_t count, Bytes& storage,
                                      const WriteMasks& write_masks) const {
    if (parameters_->variant != Variant::robust) return inputs;
    storage.resize(count * inputs.bytes);
    const OutRows masks = packed_out(storage.data(), inputs.bytes);
    write_masks(masks);
    add_rows(inputs, masks, count);
    return readable(masks);
  }

 private:
  static void add_rows(Rows from, OutRows to, std::size_t count);

  const Parameters* parameters_;
};

/// `parameters` must outlive the suite.
[[nodiscard]] std::unique_ptr<HashSuite> make_suite(const Parameters& parameters, ByteView pk_seed, Backend backend);
[[nodiscard]] std::vector<Backend> suite_backends(const Parameters& parameters);

}  // namespace forsmith::sphincs_plus
