#include "schemes/planted/flawed_suite.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace forsmith::sphincs_plus {
namespace {

/// The fields of an address (FIPS 205, figure 2).
struct AddressFields {
  explicit AddressFields(const Address& address) {
    const std::uint8_t* const bytes = as_rows({&address, 1}).data;
    const auto word = [&](std::size_t index) {
      return static_cast<std::uint32_t>(load_big_endian(bytes + 4 * index, 4));
    };
    position = {load_big_endian(bytes + 8, 8), word(5), word(0)};
    major = word(6);
    minor = word(7);
  }

  Position position;
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
};

class FlawedSuite final : public HashSuite {
 public:
  FlawedSuite(const HashSuite& sound, ByteView secret_key, const Flaw& flaw, Mishap mishap)
      : HashSuite(sound.parameters()),
        sound_(&sound),
        secret_key_(secret_key),
        flaw_(flaw),
        mishap_(std::move(mishap)) {}

  void hash(Addresses addresses, Rows inputs, std::uint8_t* out) const override {
    sound_->hash(addresses, inputs, out);
    if (!mishap_.faulty_leaf || !all_of_type(addresses, Address::Type::wots_public_key)) return;
    for (std::size_t i = 0; i < addresses.size(); ++i) {
      const Position leaf = AddressFields(addresses[i]).position;
      if (leaf.layer == mishap_.faulty_leaf->layer && leaf.leaf == mishap_.faulty_leaf->leaf) {
        std::ranges::copy(mishap_.noise, out + i * parameters().n);
      }
    }
  }

  void prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const override {
    const bool is_fors = all_of_type(addresses, Address::Type::fors_prf);
    if (flaw_.kind == FlawKind::truncated_tree || (flaw_.kind == FlawKind::shared_fors && is_fors)) {
      std::vector<Address> wrong(addresses.begin(), addresses.end());
      for (Address& address : wrong) {
        const AddressFields right(address);
        address = Address(address.type(), as_used(right.position), right.major, right.minor);
      }
      sound_->prf(wrong, sk_seed, out);
    } else {
      sound_->prf(addresses, flaw_.kind == FlawKind::fresh_fors && is_fors ? ByteView(mishap_.noise) : sk_seed, out);
    }
  }

  void prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const override {
    const std::size_t n = parameters().n;
    const Message empty;
    // The key is SK.seed where a few-time variant derives its secrets from the message. That use stays sound.
    const bool makes_r = same_bytes(sk_prf, secret_key_.subspan(n, n));
    if (makes_r && flaw_.kind == FlawKind::public_r) {
      sound_->prf_msg(known_key_bytes(flaw_.prf_key, secret_key_.last(2 * n)), opt_rand, messages, out);
    } else if (makes_r && flaw_.kind == FlawKind::fixed_r) {
      sound_->prf_msg(sk_prf, opt_rand, {&empty, {}, messages.count}, out);
    } else {
      sound_->prf_msg(sk_prf, opt_rand, messages, out);
    }
  }

  void h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const override {
    sound_->h_msg(r, pk_root, messages, out);
  }
  void chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const override {
    sound_->chains(starts, steps, nodes);
  }
  [[nodiscard]] EndingsHash start_h_msg(ByteView r, ByteView pk_root, const Message& head) const override {
    return sound_->start_h_msg(r, pk_root, head);
  }
  void chain_mask(const Address& address, std::uint8_t* out) const override { sound_->chain_mask(address, out); }
  [[nodiscard]] MessageCost message_cost(MessageShape shape, std::size_t digest_bytes) const override {
    return sound_->message_cost(shape, digest_bytes);
  }

 private:
  /// The addresses of a batch all have one type.
  static bool all_of_type(Addresses addresses, Address::Type type) {
    return !addresses.empty() && addresses.front().type() == type;
  }

  /// The position that the signer puts in a PRF address, where it should put `right`.
  [[nodiscard]] Position as_used(Position right) const {
    if (flaw_.kind == FlawKind::shared_fors) return {};
    right.tree &= low_mask(flaw_.kept_bits);
    return right;
  }

  const HashSuite* sound_;
  ByteView secret_key_;
  Flaw flaw_;
  Mishap mishap_;
};

}  // namespace

std::unique_ptr<HashSuite> make_flawed_suite(const HashSuite& sound, ByteView secret_key, const Flaw& flaw,
                                             Mishap mishap) {
  return std::make_unique<FlawedSuite>(sound, secret_key, flaw, std::move(mishap));
}

}  // namespace forsmith::sphincs_plus
