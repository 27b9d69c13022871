#include "analysis/sphincs256/family.hpp"

#include "analysis/models/generic.hpp"
#include "analysis/models/grind.hpp"
#include "analysis/sphincs256/horst_anatomy.hpp"
#include "analysis/sphincs256/horst_key.hpp"
#include "analysis/sphincs256/strength.hpp"

namespace forsmith {
namespace {

GrindLaw horst_grind_law() {
  return {.plan = [](const ForsShape& shape, const GrindCosts& costs) { return plan_horst_grind(shape, costs); },
          .plan_watching = [](const ForsShape& shape, const GrindCosts& costs,
                              unsigned watched_bits) { return plan_horst_grind(shape, costs, watched_bits); },
          .worth_querying = worth_querying_horst,
          // Only a recorded query needs its digest, which is one try. The record itself costs less than another.
          .record_cost = 2};
}

}  // namespace

std::optional<Analysis> analyse_sphincs256(const Scheme& scheme) {
  const auto* const own = exactly<sphincs256::Sphincs256>(scheme);
  if (own == nullptr) return std::nullopt;
  const FewTimeShape shape = make_horst_key(*own, Bytes(own->sizes().public_key))->shape();
  const FewTimeAnalysis keys = {
      .shape = shape,
      .make_key =
          [](const Scheme& same, ByteView public_key) {
            return make_horst_key(*exactly<sphincs256::Sphincs256>(same), public_key);
          },
      .subset_bits = [shape](double signatures) { return horst_subset_bits(shape, signatures); },
      .log2_signatures_at = [shape](double bits) { return horst_log2_signatures_at(shape, bits); },
      .subset_scope = "for the most used HORST key",
      .by_uses = [shape](double signatures) { return horst_by_uses(shape, signatures); },
      .make_anatomy =
          [](const Scheme& same, ByteView public_key) {
            return make_horst_anatomy(*exactly<sphincs256::Sphincs256>(same), public_key);
          }};
  Analysis analysis{.bounds = {node_preimage_bound(sphincs256::node_bytes)},
                    .attacks = {known_grind(keys, horst_grind_law(), Applicability::forges)},
                    .hashes = count_hashes(own->set()),
                    .few_time = keys};
  add_sphincs256_strength(own->set(), analysis);
  return analysis;
}

}  // namespace forsmith
