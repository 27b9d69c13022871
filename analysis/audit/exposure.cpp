#include "analysis/audit/exposure.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace forsmith {
namespace {

std::uint64_t fingerprint_of(ByteView bytes) { return std::hash<std::string_view>()(as_text(bytes)); }

/// -log2(2^-left + 2^-right), where either may be far below what a double holds.
double bits_of_sum(double left, double right) {
  const auto [least, most] = std::minmax(left, right);
  return std::isinf(most) ? least : least - std::log2(1 + std::exp2(least - most));
}

}  // namespace

Exposure::Exposure(const Scheme& scheme, ByteView public_key) : key_(make_few_time_key(scheme, public_key)) {
  if (!key_->shape().is_patched) return;
  patched_ = dynamic_cast<const sphincs_plus::SphincsPlus*>(&scheme);
  patched_key_ = patched_->read_public_key(public_key);
  wots_keys_.emplace(patched_->set());
}

Exposure::Entry Exposure::read(ByteView message, const Framing& framing, ByteView signature) const {
  Selections selected;
  key_->observe_one(message, framing, signature, selected);
  Entry entry{.instance = selected.instances[0],
              .message = 3 * fingerprint_of(message) + fingerprint_of(framing.context),
              .r = fingerprint_of(signature.first(key_->shape().r_bytes)),
              .leaves = to_bytes({selected.leaves[0], key_->shape().leaves_bytes()})};
  if (patched_ != nullptr)
    entry.anchor = patched_->open_fors(*patched_key_, patched_->frame(message, framing), signature);
  return entry;
}

void Exposure::add(const Entry& entry) {
  kept_.push_back({entry.instance, entry.message, entry.r, leaves_.size()});
  leaves_.insert(leaves_.end(), entry.leaves.begin(), entry.leaves.end());
  if (!entry.anchor) return;
  WotsUse use;
  std::ranges::copy(entry.anchor->fors_key, use.value.begin());
  wots_keys_->add(entry.anchor->instance, use);
}

void Exposure::for_each_run(std::uint64_t Kept::* field, const std::function<void(const Run&)>& visit) {
  std::ranges::sort(kept_, {}, field);
  for (auto first = kept_.cbegin(); first != kept_.cend();) {
    const auto end =
        std::find_if(first, kept_.cend(), [&](const Kept& other) { return other.*field != (*first).*field; });
    visit({std::exchange(first, end), end});
  }
}

InstanceExposure Exposure::revealed_by(const Run& run) const {
  const FewTimeShape& shape = key_->shape();
  std::vector<std::set<std::uint32_t>> trees(shape.trees());
  Bytes leaves(shape.leaves_bytes());
  for (const Kept& kept : run) {
    std::copy_n(leaves_.begin() + static_cast<std::ptrdiff_t>(kept.place), leaves.size(), leaves.begin());
    for (unsigned opening = 0; opening < shape.k; ++opening)
      trees[shape.tree_of(opening)].insert(shape.leaf(leaves.data(), opening));
  }
  InstanceExposure exposure{run.front().instance, run.size()};
  for (const std::set<std::uint32_t>& tree : trees) {
    const double share = static_cast<double>(tree.size()) / std::exp2(shape.a);
    exposure.revealed_share += share / shape.trees();
    exposure.bits -= std::log2(share) * (shape.is_horst ? shape.k : 1);
  }
  return exposure;
}

ExposureReport Exposure::report(std::size_t most_instances) {
  const FewTimeShape& shape = key_->shape();
  // A valid signature is fixed by its message, its R and its instance.
  const auto identity = [](const Kept& kept) { return std::tuple(kept.r, kept.message, kept.instance); };
  ExposureReport report{.duplicates = kept_.size(), .subset_bits = std::numeric_limits<double>::infinity()};
  std::ranges::sort(kept_, {}, identity);
  kept_.erase(std::ranges::unique(kept_, {}, identity).begin(), kept_.end());
  report.signatures = kept_.size();
  report.duplicates -= kept_.size();
  for_each_run(&Kept::r, [&](const Run& run) { report.repeated_r += run.size() - 1; });

  const auto keep_most_revealed = [&] {
    std::ranges::sort(report.instances, {},
                      [](const InstanceExposure& one) { return std::pair(one.bits, one.instance); });
    report.instances.resize(std::min(report.instances.size(), most_instances));
  };
  for_each_run(&Kept::instance, [&](const Run& run) {
    ++report.instances_used;
    report.most_uses = std::max<std::uint64_t>(report.most_uses, run.size());
    if (shape.is_patched) return;
    const InstanceExposure& exposure = report.instances.emplace_back(revealed_by(run));
    report.subset_bits = shape.is_horst ? std::min(report.subset_bits, exposure.bits)
                                        : bits_of_sum(report.subset_bits, exposure.bits + shape.h);
    if (report.instances.size() > 2 * most_instances) keep_most_revealed();
  });
  keep_most_revealed();
  if (!shape.is_patched) return report;

  for_each_run(&Kept::message,
               [&](const Run& run) { report.subset_bits = std::min(report.subset_bits, revealed_by(run).bits); });
  report.wots_reuse_bits = -std::log2(wots_keys_->success_per_try());
  return report;
}

}  // namespace forsmith
