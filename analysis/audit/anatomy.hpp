#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/few_time_key.hpp"
#include "schemes/sphincs_plus/few_time_part.hpp"

namespace forsmith {

/// The part of a signature after the few-time one: layers, bottom first, each of chain nodes, then a path.
struct HypertreeShape {
  /// R has this length too, and starts the signature.
  std::size_t node_bytes = 0;
  unsigned layers = 0;
  unsigned subtree_height = 0;
  unsigned chains = 0;
  std::size_t layer_bytes = 0;

  [[nodiscard]] std::size_t chains_bytes() const { return chains * node_bytes; }
  /// log2 of the number of one-time keys on a layer.
  [[nodiscard]] unsigned key_bits(unsigned layer) const { return (layers - layer) * subtree_height; }
};

/// What the verifier works out from one signature of the right length.
struct Dissection {
  bool is_valid = false;
  sphincs_plus::Position instance{};
  /// Packed as `FewTimeShape::leaf` reads them.
  Bytes leaves{};
  /// The few-time public key, if the family works it out.
  Bytes few_time_key{};
  /// For each layer and chain, the step of the node revealed. Empty if the signature is invalid or the family does not
  /// work them out.
  Bytes digits{};
};

/// The cost of an attack, as -log2 of the chance of one try.
struct PricedAttack {
  std::string attack;
  double bits = 0;
};

/// Adds up what signatures give away to one attack.
class LeakMeter : public Interface {
 public:
  virtual void add(const Dissection& signature) = 0;
  [[nodiscard]] virtual PricedAttack price() const = 0;
};

/// What an audit needs to know of one public key's signatures. Each family with a hypertree supplies one. Where a
/// function returns nothing, the audit lists the test as not run, or gives a lower bound in place of the price.
class Anatomy : public Interface {
 public:
  Anatomy(const FewTimeShape& few_time, const HypertreeShape& hypertree) : few_time_(few_time), hypertree_(hypertree) {}

  [[nodiscard]] const FewTimeShape& few_time() const { return few_time_; }
  [[nodiscard]] const HypertreeShape& hypertree() const { return hypertree_; }
  [[nodiscard]] ByteView layer(ByteView signature, unsigned number) const {
    return signature.subspan(few_time_.hypertree_offset() + number * hypertree_.layer_bytes, hypertree_.layer_bytes);
  }

  /// Safe from any thread, as are the functions below.
  [[nodiscard]] virtual Dissection dissect(const Message& message, const Framing& framing,
                                           ByteView signature) const = 0;

  /// The values of R that keys known to everyone give for a message, each with the key's name.
  [[nodiscard]] virtual std::vector<std::pair<std::string_view, Bytes>> public_randomisers(
      const Message& /*message*/, const Framing& /*framing*/) const {
    return {};
  }
  /// The steps of a key's chains at which `nodes` lie, given a valid signature by that key. A node that is on no step
  /// gets the valid signature's digit.
  [[nodiscard]] virtual Bytes locate_in_chains(const sphincs_plus::Position& /*key*/, ByteView /*valid_nodes*/,
                                               ByteView valid_digits, ByteView /*nodes*/) const {
    return to_bytes(valid_digits);
  }

  /// Null unless a sound signer lets bottom-layer keys sign several values, as under the patches.
  [[nodiscard]] virtual std::unique_ptr<LeakMeter> meter_designed_reuse() const { return nullptr; }
  /// Prices a signer whose instances all share their few-time secrets.
  [[nodiscard]] virtual std::unique_ptr<LeakMeter> meter_shared_secrets() const { return nullptr; }
  /// Prices a one-time key whose chains are known from these steps on.
  [[nodiscard]] virtual std::optional<PricedAttack> price_reused_key(unsigned /*layer*/,
                                                                     ByteView /*lowest_digits*/) const {
    return std::nullopt;
  }
  /// Prices a signer whose R anyone can predict.
  [[nodiscard]] virtual std::optional<PricedAttack> price_known_r() const { return std::nullopt; }

 private:
  FewTimeShape few_time_;
  HypertreeShape hypertree_;
};

/// Throws InputError for a scheme that has no few-time keys. The result must not outlive the scheme.
[[nodiscard]] std::unique_ptr<Anatomy> make_anatomy(const Scheme& scheme, ByteView public_key);

}  // namespace forsmith
