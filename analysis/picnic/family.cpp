#include "analysis/picnic/family.hpp"

#include <cmath>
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

/// LowMC with a full layer of S-boxes has four rounds. Meeting in the middle gives n equations of degree 4 in the n key
/// bits, which the polynomial method solves in about n^2 · 2^((1 - 1/(2.7·4))·n) bit operations.
KnownAttack known_polynomial_method(double key_bits) {
  // The paper tunes the method further for these equations. Three bits are allowed for that.
  const double bits = 2 * std::log2(key_bits) + (1 - 1 / (2.7 * 4)) * key_bits - 3;
  return {.facts = {.name = "polynomial-method",
                    .assumption = "the forger has the public key and vast memory; counted in bit operations",
                    .source = "ePrint 2021/578; never run"},
          .bits = [bits](double /*signatures*/) { return bits; },
          .quantum = [](double classical) { return classical; }};
}

void add_picnic_strength(const picnic::Parameters& set, Analysis& analysis) {
  analysis.bounds.front().source = "exhaustive search";
  analysis.try_primitive = analysis.node_primitive = "Keccak";
  const bool is_lowmc = set.cipher->sbox == picnic::Sbox::lowmc;
  if (set.set_name.ends_with("-full"))
    analysis.attacks.push_back(known_polynomial_method(static_cast<double>(set.cipher->block_bits)));
  analysis.caveats.emplace_back(
      is_lowmc
          ? "LowMC is a young cipher: key recovery from one public key keeps improving (ePrint 2022/1022), and "
            "counted in calls of the cipher it may cost less than these bits"
          : "there is no evidence for the strength of this cipher, whose rounds are cut and whose S-box is changed; "
            "its bits are only an upper limit");
  if (picnic::parse_parameters(SchemeSpec(set.set_name)).value().repetitions != set.repetitions) return;
  const auto bits = static_cast<unsigned>(8 * set.seed_bytes);
  analysis.claim = is_lowmc && !set.wots
                       ? DesignersClaim{SetStatus::submission, "Picnic", category_of_key_search(bits), bits}
                       : DesignersClaim{SetStatus::paper, "ePrint 2021/1298", {}, bits};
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
    analysis.attacks.push_back({.facts = {.name = "preimage",
                                          .assumption = "counted from the circuit's structure, and never run",
                                          .source = "the cipher's S-box loses bits"},
                                .bits = [](double /*signatures*/) { return 80.0; }});
  }
  add_picnic_strength(set, analysis);
  return analysis;
}

}  // namespace forsmith
