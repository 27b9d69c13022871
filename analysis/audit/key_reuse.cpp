#include "analysis/audit/key_reuse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

#include "analysis/audit/chance.hpp"
#include "analysis/audit/groups.hpp"

namespace forsmith {
namespace {

/// If two signatures have the same chain nodes on the next layer up, they really use the same subtree on this one.
bool agree_above(const Traces& traces, std::uint32_t one, std::uint32_t other, unsigned layer) {
  return layer + 1 == traces[one].layers.size() ||
         traces[one].layers[layer + 1].chains == traces[other].layers[layer + 1].chains;
}

}  // namespace

struct KeyReuseTest::Tally {
  std::uint64_t reused = 0;
  std::set<unsigned> layers;
  /// The cheapest keys, cheapest first.
  std::vector<std::pair<PricedAttack, FindingEvidence>> cheapest;
  /// The lowest layer on which two signatures were compared.
  std::optional<unsigned> lowest_compared;
  std::uint64_t not_located = 0;
  double suspected_bits = std::numeric_limits<double>::infinity();

  void add(unsigned layer, PricedAttack price, FindingEvidence evidence) {
    ++reused;
    layers.insert(layer);
    cheapest.emplace_back(std::move(price), std::move(evidence));
    std::ranges::stable_sort(cheapest, {}, [](const auto& one) { return one.first.bits; });
    cheapest.resize(std::min(cheapest.size(), Finding::most_evidence));
  }
};

void KeyReuseTest::add(std::uint32_t number, ByteView signature) {
  // What a map takes for each entry, besides the nodes.
  constexpr std::size_t entry_bytes = 112;
  // Signatures soon meet on a layer with so few keys.
  constexpr unsigned few_key_bits = 9;
  const HypertreeShape& hypertree = traces_->anatomy().hypertree();
  const bool is_valid = (*traces_)[number].parts.is_valid;
  if (!is_valid) {
    if (invalid_bytes_ >= room_ / 2) return;
    invalid_bytes_ += signature.size() + hypertree.layers * entry_bytes;
    invalid_signatures_.emplace(number, to_bytes(signature));
  }
  for (unsigned layer = 0; layer < hypertree.layers; ++layer) {
    const sphincs_plus::Position position = traces_->key(number, layer);
    const Key key(layer, position.tree, position.leaf);
    if (!is_valid) {
      keys_of_invalid_.insert(key);
      continue;
    }
    // Any key may take a little of the room. The rest is for those that an invalid signature is likely to use.
    const bool is_likely = hypertree.key_bits(layer) <= few_key_bits || keys_of_invalid_.contains(key);
    if (valid_bytes_ >= room_ / (is_likely ? 2 : 16) || valid_nodes_.contains(key)) continue;
    valid_bytes_ += hypertree.chains_bytes() + entry_bytes;
    valid_nodes_.emplace(key, to_bytes(traces_->anatomy().layer(signature, layer).first(hypertree.chains_bytes())));
  }
}

std::optional<Bytes> KeyReuseTest::digits_of_invalid(const Traces::KeyUse& valid, std::uint32_t invalid) const {
  const Anatomy& anatomy = traces_->anatomy();
  const ByteView digits = traces_->digits(valid.signature, valid.key.layer);
  const auto nodes = valid_nodes_.find({valid.key.layer, valid.key.tree, valid.key.leaf});
  const auto signature = invalid_signatures_.find(invalid);
  if (!(*traces_)[valid.signature].parts.is_valid) return std::nullopt;
  if (digits.empty() || nodes == valid_nodes_.end() || signature == invalid_signatures_.end()) return std::nullopt;
  // The kept nodes may be those of a later signature than the first, and the key may have signed another value there.
  if (fingerprint_of(nodes->second) != (*traces_)[valid.signature].layers[valid.key.layer].chains) return std::nullopt;
  return anatomy.locate_in_chains(valid.key, nodes->second, digits,
                                  anatomy.layer(signature->second, valid.key.layer).first(nodes->second.size()));
}

void KeyReuseTest::examine_key(Uses uses, Tally& tally) const {
  const Traces& traces = *traces_;
  const Traces::KeyUse& first = uses.front();
  const unsigned layer = first.key.layer;
  if (uses.size() < 2) return;
  // Valid signatures come first. Without one no digits can be read, and a reuse can only be suspected.
  if (traces[first.signature].parts.is_valid && !tally.lowest_compared) tally.lowest_compared = layer;

  const ByteView first_digits = traces.digits(first.signature, layer);
  Bytes lowest = to_bytes(first_digits);
  std::set<std::uint64_t> seen;
  std::vector<std::uint32_t> signers;
  for (const auto& [key, signature] : uses) {
    if (!seen.insert(traces[signature].layers[layer].chains).second) continue;
    std::optional<Bytes> digits = to_bytes(traces.digits(signature, layer));
    if (!traces[signature].parts.is_valid) {
      if (signature == first.signature) continue;
      digits = digits_of_invalid(first, signature);
      tally.not_located += !digits;
      if (!digits && agree_above(traces, first.signature, signature, layer))
        tally.suspected_bits = std::min(tally.suspected_bits, traces.bits_to_reach(layer));
      // The digits of two values differ in two chains or more. Fewer is damage, or a match by chance.
      if (!digits || std::inner_product(digits->begin(), digits->end(), first_digits.begin(), 0, std::plus(),
                                        std::not_equal_to()) < 2) {
        continue;
      }
    }
    signers.push_back(signature);
    for (std::size_t chain = 0; chain < digits->size(); ++chain)
      lowest[chain] = std::min(lowest[chain], (*digits)[chain]);
  }
  if (signers.size() < 2) return;

  const PricedAttack price =
      traces.anatomy().price_reused_key(layer, lowest).value_or(PricedAttack{"", traces.bits_to_reach(layer)});
  FindingEvidence evidence{.text =
                               fmt::format("the key at {} has signed {} values", key_text(first.key), signers.size())};
  signers.resize(std::min(signers.size(), Finding::most_evidence));
  for (const std::uint32_t signature : signers) evidence.records.push_back(traces.origin(signature));
  tally.add(layer, price, std::move(evidence));
}

double KeyReuseTest::report(unsigned first_layer, SignerFindings& result) const {
  Tally tally;
  for (unsigned layer = first_layer; layer < traces_->anatomy().hypertree().layers; ++layer) {
    for_each_group(traces_->uses(layer), &Traces::KeyUse::key,
                   [&](const auto& group) { examine_key({group.begin(), group.end()}, tally); });
  }
  if (tally.not_located > 0) {
    result.sampled.push_back(
        fmt::format("wots-reuse left out {} layers of invalid signatures, whose chain nodes it could not compare",
                    tally.not_located));
  }
  if (tally.reused > 0) {
    const auto [lowest, highest] = std::pair(*tally.layers.begin(), *tally.layers.rbegin());
    Finding finding{
        .kind = FindingKind::wots_reuse,
        .summary = fmt::format(
            "WOTS+ reuse: {} signed more than one value, on {}",
            tally.reused == 1 ? "a one-time key has" : fmt::format("{} one-time keys have", tally.reused),
            lowest == highest ? fmt::format("layer {}", lowest) : fmt::format("layers {} to {}", lowest, highest)),
        .count = tally.reused,
        .bits = tally.cheapest.front().first.bits,
        .attack = tally.cheapest.front().first.attack};
    for (auto& [price, evidence] : tally.cheapest) finding.evidence.push_back(std::move(evidence));
    result.findings.push_back(std::move(finding));
  } else if (!tally.lowest_compared) {
    result.not_tested.push_back({FindingKind::wots_reuse, first_layer == 0
                                                              ? "no two different signatures use the same one-time key"
                                                              : "the scheme itself reuses the keys of layer 0, and no "
                                                                "two different signatures use the same key above it"});
  } else if (*tally.lowest_compared > first_layer) {
    result.sampled.push_back(
        fmt::format("wots-reuse compared layers {} and up; below them, no two different signatures use the same key",
                    *tally.lowest_compared));
  }
  return tally.suspected_bits;
}

}  // namespace forsmith
