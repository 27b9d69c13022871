#include "analysis/margin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/cost/crossing.hpp"
#include "analysis/cost/horst.hpp"
#include "analysis/cost/repeat.hpp"
#include "analysis/cost/replay.hpp"
#include "analysis/cost/wots_reuse.hpp"
#include "attack/few_time/attacks.hpp"
#include "attack/wots_reuse/wots_reuse.hpp"
#include "schemes/picnic/picnic.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {
namespace {

Bound constant_bound(std::string_view name, std::string_view assumption, double bits) {
  return {std::string(name), std::string(assumption), [bits](double /*signatures*/) { return bits; }};
}

Bound bound_of(const AttackKind& kind, std::function<double(double)> bits) {
  return {std::string(kind.name), std::string(kind.assumption), std::move(bits)};
}

double few_time_bits(const FewTimeShape& shape, double signatures) {
  return shape.is_horst ? horst_subset_bits(shape, signatures) : subset_bits_after(shape, signatures);
}

void add_patched_bounds(const sphincs_plus::Parameters& set, bool may_hedge, std::vector<Bound>& bounds) {
  const auto model = std::make_shared<WotsReuseModel>(set);
  bounds.push_back(bound_of(wots_reuse_attack, [model](double signatures) { return model->bits(signatures); }));
  if (may_hedge)
    bounds.push_back(bound_of(repeat_attack, [set](double signatures) { return repeat_bits(set, signatures); }));
  bounds.push_back({"replay", "the forger sees the signatures, and finds an R that gives an old one's leaves",
                    [set](double signatures) { return replay_bits(set, signatures); }});
}

std::vector<Bound> picnic_bounds(const picnic::Picnic& scheme) {
  const picnic::Parameters& set = scheme.set();
  std::vector<Bound> bounds = {
      constant_bound("generic", "the cipher is ideal, so its key must be searched for",
                     static_cast<double>(std::min(set.cipher->block_bits, 8 * set.seed_bytes)))};
  for (const AttackKind* const kind : attack_kinds()) {
    if (kind->prospect(scheme) != Applicability::forges) continue;
    bounds.push_back(
        constant_bound(kind->name, kind->assumption, std::log2(kind->model(scheme, {})->forecast(1).tries)));
  }
  if (set.cipher->sbox == picnic::Sbox::skinny) {
    // The S-box loses bits, so the output fixes 24 bits of the last two round keys and leaves 80 to match.
    bounds.push_back(constant_bound("preimage", "counted from the circuit's structure, and never run", 80));
  }
  return bounds;
}

}  // namespace

Margin::Margin(const Scheme& scheme, bool may_hedge) : scheme_name_(scheme.name()) {
  if (!has_few_time_keys(scheme)) {
    bounds_ = picnic_bounds(dynamic_cast<const picnic::Picnic&>(scheme));
    return;
  }
  shape_ = few_time_shape(scheme);
  bounds_.push_back(constant_bound("generic", "the hash is ideal, so a preimage of an n-byte node must be searched for",
                                   8.0 * static_cast<double>(shape_->r_bytes)));
  if (shape_->is_patched) {
    add_patched_bounds(dynamic_cast<const sphincs_plus::SphincsPlus&>(scheme).set(), may_hedge, bounds_);
  } else {
    bounds_.push_back(
        bound_of(grind_attack, [shape = *shape_](double signatures) { return few_time_bits(shape, signatures); }));
  }
}

const Bound& Margin::weakest(double signatures) const {
  const Bound* weakest = nullptr;
  double least = 0;
  for (const Bound& bound : bounds_) {
    if (const double bits = bound.bits(signatures); weakest == nullptr || bits < least) {
      weakest = &bound;
      least = bits;
    }
  }
  return *weakest;
}

double Margin::signatures_until_below(double bits) const {
  const auto is_below = [&](double signatures) { return security_bits(signatures) < bits; };
  if (!is_below(most_signatures)) return std::numeric_limits<double>::infinity();
  if (is_below(1)) return 1;
  // The patched bounds are simulated, so more digits would mean nothing.
  return first_count_where(is_below, most_signatures, shape_->is_patched ? 1e-3 : 0);
}

std::optional<std::uint64_t> Margin::budget(double bits) const {
  const double first_below = signatures_until_below(bits);
  if (first_below <= 1) {
    throw InputError(fmt::format("no budget gives {} bits: {} has {:.2f} after one signature", bits, scheme_name_,
                                 security_bits(1)));
  }
  if (std::isinf(first_below)) return std::nullopt;
  double safe = std::min(first_below - 1, 0x1p63);
  while (security_bits(safe) < bits) safe = std::floor(safe * (1 - 1e-3));
  return static_cast<std::uint64_t>(safe);
}

double Margin::subset_bits(double signatures) const { return few_time_bits(shape_.value(), signatures); }

double Margin::log2_signatures_at_subset_bits(double bits) const {
  return shape_.value().is_horst ? horst_log2_signatures_at(*shape_, bits) : log2_signatures_at(*shape_, bits);
}

}  // namespace forsmith
