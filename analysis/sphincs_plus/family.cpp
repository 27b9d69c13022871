#include "analysis/sphincs_plus/family.hpp"

#include "analysis/models/generic.hpp"
#include "analysis/models/splice.hpp"
#include "analysis/patched/models.hpp"
#include "analysis/sphincs_plus/fors_anatomy.hpp"
#include "analysis/sphincs_plus/fors_key.hpp"
#include "analysis/sphincs_plus/strength.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"

namespace forsmith {
namespace {

/// A WOTS+C signature binds b bits of a digest, which is 8n less any that the verifier ignores.
Bound sphincs_plus_generic_bound(const sphincs_plus::Parameters& set) {
  if (set.sum == 0) return node_preimage_bound(set.n);
  Bound bound = constant_bound(
      "generic", "the hash is ideal, so a node and counter that give a signed WOTS+C word must be searched for",
      sphincs_plus::ConstantSum(set).bound_bits());
  bound.source = "exhaustive search; ePrint 2022/778";
  return bound;
}

}  // namespace

GrindLaw fors_grind_law(unsigned h) {
  return {.plan = [](const ForsShape& shape, const GrindCosts& costs) { return plan_grind(shape, costs); },
          .plan_watching = [](const ForsShape& shape, const GrindCosts& costs,
                              unsigned watched_bits) { return plan_grind(shape, costs, watched_bits); },
          .worth_querying = worth_querying,
          // Measured, in FORS digests. A tall tree's records miss the cache, and fill fresh memory and the disk.
          .record_cost = h > 20 ? 12.0 : 6.0};
}

Analysis sphincs_plus_outline(const sphincs_plus::SphincsPlus& scheme) {
  const FewTimeShape shape = make_fors_key(scheme, Bytes(scheme.sizes().public_key))->shape();
  Analysis analysis = {.bounds = {sphincs_plus_generic_bound(scheme.set())},
                       .hashes = count_hashes(scheme.set()),
                       .few_time = FewTimeAnalysis{
                           .shape = shape,
                           .make_key =
                               [](const Scheme& own, ByteView public_key) {
                                 return make_fors_key(*exactly<sphincs_plus::SphincsPlus>(own), public_key);
                               },
                           .subset_bits = [shape](double signatures) { return subset_bits_after(shape, signatures); },
                           .log2_signatures_at = [shape](double bits) { return log2_signatures_at(shape, bits); },
                           .make_anatomy =
                               [](const Scheme& own, ByteView public_key) {
                                 return make_fors_anatomy(*exactly<sphincs_plus::SphincsPlus>(own), public_key);
                               }}};
  analysis.count_calls = [set = scheme.set()] { return count_primitive_calls(set); };
  add_sphincs_plus_strength(scheme.set(), analysis);
  return analysis;
}

std::optional<Analysis> analyse_sphincs_plus(const Scheme& scheme) {
  const auto* const own = exactly<sphincs_plus::SphincsPlus>(scheme);
  if (own == nullptr) return std::nullopt;
  const sphincs_plus::Parameters& set = own->set();
  const sphincs_plus::FewTimePart& part = set.few_time_part();
  if (typeid(part) != typeid(sphincs_plus::Fors)) return std::nullopt;

  Analysis analysis = sphincs_plus_outline(*own);
  FewTimeAnalysis& keys = analysis.few_time.value();
  keys.subset_scope = "the mean over keys";
  analysis.attacks = {known_splice(keys, Applicability::forges),
                      known_grind(keys, fors_grind_law(keys.shape.h), Applicability::forges)};
  // `wots-reuse` is written for WOTS+ with a checksum, not for WOTS+C.
  if (set.sum == 0) analysis.attacks.push_back(known_wots_reuse(set, keys.shape, Applicability::futile));
  analysis.attacks.push_back(known_repeat(set, keys.shape, Applicability::futile));
  if (auto attack = known_repeated_addresses(set, {set.h, set.fors_trees(), set.a, set.z})) {
    analysis.attacks.push_back(std::move(*attack));
  }
  return analysis;
}

}  // namespace forsmith
