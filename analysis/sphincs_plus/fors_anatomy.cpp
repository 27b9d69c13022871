#include "analysis/sphincs_plus/fors_anatomy.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/flaws/flawed.hpp"
#include "analysis/flaws/pooled_secrets.hpp"
#include "analysis/flaws/reused_key.hpp"
#include "analysis/flaws/steer_model.hpp"
#include "analysis/patched/reused_keys.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/one_time_encoding.hpp"

namespace forsmith {
namespace {

class DesignedReuseMeter final : public LeakMeter {
 public:
  explicit DesignedReuseMeter(const sphincs_plus::Parameters& set) : keys_(set) {}

  void add(const Dissection& signature) override {
    WotsUse use;
    std::ranges::copy(signature.few_time_key, use.value.begin());
    keys_.add(signature.instance, use);
  }
  [[nodiscard]] PricedAttack price() const override { return {"wots-reuse", -std::log2(keys_.success_per_try())}; }

 private:
  ReusedKeys keys_;
};

class PooledSecretsMeter final : public LeakMeter {
 public:
  explicit PooledSecretsMeter(const sphincs_plus::SphincsPlus& scheme) : scheme_(&scheme), pool_(scheme.set()) {}

  void add(const Dissection& signature) override {
    pool_.add(signature.instance, scheme_->layout().leaves(signature.leaves.data()));
  }
  [[nodiscard]] PricedAttack price() const override { return {std::string(rebuild_facts.name), pool_.bits()}; }

 private:
  const sphincs_plus::SphincsPlus* scheme_;
  PooledSecrets pool_;
};

class ForsAnatomy final : public Anatomy {
 public:
  ForsAnatomy(const sphincs_plus::SphincsPlus& scheme, ByteView public_key)
      : Anatomy(few_time_shape(scheme), hypertree_of(scheme.set())),
        scheme_(&scheme),
        key_(scheme.read_public_key(public_key)),
        pk_seed_(to_bytes(public_key.first(scheme.set().n))) {}

  /// FIPS 205, Algorithm 20, keeping what it computes on the way.
  [[nodiscard]] Dissection dissect(const Message& message, const Framing& framing, ByteView signature) const override {
    const sphincs_plus::Parameters& set = scheme_->set();
    const Message framed = scheme_->frame(message, framing);
    const sphincs_plus::Anchor anchor = scheme_->open_fors(key_, framed, signature);
    const std::size_t leaves_bytes = few_time().leaves_bytes();
    Dissection result{.instance = anchor.instance,
                      .leaves = key_.digest(signature.first(set.randomizer_bytes()), framed,
                                            few_time().keyed_by_message ? leaves_bytes : scheme_->layout().bytes()),
                      .few_time_key = anchor.fors_key};
    result.leaves.resize(leaves_bytes);
    result.digits.reserve(std::size_t{set.d} * set.chains());
    Bytes node = anchor.fors_key;
    for (auto key = anchor.instance; key.layer < set.d && !node.empty(); key = key.above(set.subtree_height())) {
      const ByteView bytes = layer(signature, key.layer);
      const auto digits = set.encoding().decode(*key_.suite, key, node, bytes.last(set.trailer_bytes()));
      if (digits) result.digits.insert(result.digits.end(), digits->begin(), digits->end());
      node = subtree_root_from_signature(*key_.suite, key, node, bytes);
    }
    result.is_valid = node == key_.root;
    if (!result.is_valid) result.digits = Bytes();
    return result;
  }

  [[nodiscard]] std::vector<std::pair<std::string_view, Bytes>> public_randomisers(
      const Message& message, const Framing& framing) const override {
    using Named = std::pair<std::string_view, ByteView>;
    const Message framed = scheme_->frame(message, framing);
    const Bytes zeros(pk_seed_.size());
    std::vector<std::pair<std::string_view, Bytes>> values;
    for (const auto& [name, prf_key] :
         {Named("zeros", zeros), Named("PK.seed", pk_seed_), Named("PK.root", key_.root)}) {
      // A deterministic signer takes PK.seed for opt_rand, or zeros before SPHINCS+ 3.1.
      for (const ByteView opt_rand : {ByteView(pk_seed_), ByteView(zeros)}) {
        Bytes& r = values.emplace_back(name, zeros).second;
        key_.suite->prf_msg(prf_key, opt_rand, {&framed}, packed_out(r.data(), r.size()));
      }
    }
    return values;
  }

  [[nodiscard]] Bytes locate_in_chains(const sphincs_plus::Position& key, ByteView valid_nodes, ByteView valid_digits,
                                       ByteView nodes) const override {
    const auto steps = chain_positions(*key_.suite, key, valid_nodes,
                                       sphincs_plus::Digits(valid_digits.begin(), valid_digits.end()), nodes);
    Bytes digits = to_bytes(valid_digits);
    for (std::size_t chain = 0; chain < digits.size(); ++chain)
      digits[chain] = static_cast<std::uint8_t>(steps[chain].value_or(digits[chain]));
    return digits;
  }

  [[nodiscard]] std::unique_ptr<LeakMeter> meter_designed_reuse() const override {
    return few_time().keyed_by_message ? std::make_unique<DesignedReuseMeter>(scheme_->set()) : nullptr;
  }

  [[nodiscard]] std::unique_ptr<LeakMeter> meter_shared_secrets() const override {
    return with_standard_fors(*scheme_) == nullptr ? nullptr : std::make_unique<PooledSecretsMeter>(*scheme_);
  }

  [[nodiscard]] std::optional<PricedAttack> price_reused_key(unsigned layer, ByteView lowest_digits) const override {
    // Under a patch the forger reaches a key in other ways, but no sooner, so the bits are a lower bound.
    const double bits =
        graft_bits(scheme_->set(), layer, sphincs_plus::Digits(lowest_digits.begin(), lowest_digits.end()));
    return PricedAttack{std::string(few_time().keyed_by_message ? "" : graft_facts.name), bits};
  }

  [[nodiscard]] std::optional<PricedAttack> price_known_r() const override {
    const sphincs_plus::Parameters& set = scheme_->set();
    // Under a patch the instance stays secret. The forger can still look for two messages with the same leaves, by the
    // birthday method, and have one of them signed.
    if (few_time().keyed_by_message) return PricedAttack{"", set.z + set.fors_trees() * set.a / 2.0};
    return PricedAttack{std::string(steer_facts.name), steer_bits(set)};
  }

 private:
  static HypertreeShape hypertree_of(const sphincs_plus::Parameters& set) {
    return {set.n, set.d, set.subtree_height(), set.chains(), set.layer_bytes()};
  }

  const sphincs_plus::SphincsPlus* scheme_;
  sphincs_plus::PublicKey key_;
  Bytes pk_seed_;
};

}  // namespace

std::unique_ptr<Anatomy> make_fors_anatomy(const sphincs_plus::SphincsPlus& scheme, ByteView public_key) {
  return std::make_unique<ForsAnatomy>(scheme, public_key);
}

}  // namespace forsmith
