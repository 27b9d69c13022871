#include "analysis/picnic/family.hpp"

#include "analysis/picnic/models.hpp"

namespace forsmith {
namespace {

template <class Model>
KnownAttack known_offline(const picnic::Parameters& set, Applicability applicability) {
  return {Model::facts, applicability,
          [set](double /*signatures*/) { return std::log2(picnic::offline_forecast<Model>(set, {}).tries); },
          [set](const AttackSetting& setting) {
            return std::make_unique<FixedCost>(picnic::offline_forecast<Model>(set, setting));
          }};
}

}  // namespace

std::optional<Analysis> analyse_picnic(const Scheme& scheme) {
  const auto* const own = exactly<picnic::Picnic>(scheme);
  if (own == nullptr) return std::nullopt;
  const picnic::Parameters& set = own->set();
  Analysis analysis = {
      .bounds = {constant_bound("generic", "the cipher is ideal, so its key must be searched for",
                                static_cast<double>(std::min(set.cipher->block_bits, 8 * set.seed_bytes)))}};
  analysis.attacks.push_back(
      known_offline<picnic::KeyOnlyModel>(set, set.wots ? Applicability::forges : Applicability::futile));
  if (!set.wots) analysis.attacks.push_back(known_offline<picnic::CheatModel>(set, Applicability::forges));
  if (set.cipher->sbox == picnic::Sbox::skinny_figure2)
    analysis.attacks.push_back(known_offline<picnic::InvertModel>(set, Applicability::forges));
  if (set.cipher->sbox == picnic::Sbox::skinny) {
    // The S-box loses bits, so the output fixes 24 bits of the last two round keys and leaves 80 to match.
    analysis.attacks.push_back({.facts = {"preimage", "counted from the circuit's structure, and never run"},
                                .bits = [](double /*signatures*/) { return 80.0; }});
  }
  return analysis;
}

}  // namespace forsmith
