#include "analysis/audit/exposure.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/audit/chance.hpp"
#include "analysis/audit/groups.hpp"
#include "schemes/prehash.hpp"

namespace forsmith {
namespace {

__extension__ using InstanceNumber = unsigned __int128;

InstanceNumber instance_number(const sphincs_plus::Position& key, unsigned subtree_height) {
  return InstanceNumber{key.tree} << subtree_height | key.leaf;
}

std::uint64_t message_fingerprint(const Message& message, const Framing& framing) {
  // A long message comes in pieces of any size, so it needs a hash that streams.
  static const Prehash hash = Prehash::parse("sha2-256");
  Bytes head = {framing.internal, static_cast<std::uint8_t>(framing.context.size()),
                static_cast<std::uint8_t>(framing.prehash_oid.size())};
  append(head, concatenate({framing.context, framing.prehash_oid}));
  return fingerprint_of(hash.digest([&](const Message::Sink& sink) { message.prefixed(head).read(sink); }));
}

/// -log2(2^-left + 2^-right), where either may be far below what a double holds.
double bits_of_sum(double left, double right) {
  const auto [least, most] = std::minmax(left, right);
  return std::isinf(most) ? least : least - std::log2(1 + std::exp2(least - most));
}

}  // namespace

std::string InstanceExposure::number() const { return fmt::to_string(instance_number(position, subtree_height)); }

Exposure::Exposure(std::shared_ptr<const Anatomy> anatomy)
    : anatomy_(std::move(anatomy)), designed_reuse_(anatomy_->meter_designed_reuse()) {}

Exposure::Entry Exposure::read(ByteView message, const Framing& framing, ByteView signature) const {
  return read(message, framing, signature, anatomy_->dissect(message, framing, signature));
}

Exposure::Entry Exposure::read(const Message& message, const Framing& framing, ByteView signature,
                               const Dissection& parts) const {
  const InstanceNumber instance = instance_number(parts.instance, anatomy_->hypertree().subtree_height);
  Entry entry{.instance = static_cast<std::uint64_t>(instance),
              .message = message_fingerprint(message, framing),
              .r = fingerprint_of(signature.first(anatomy_->hypertree().node_bytes)),
              .leaves = parts.leaves,
              .instance_high = static_cast<std::uint32_t>(instance >> 64U)};
  // What an invalid signature's one-time key really signed is not known.
  if (designed_reuse_ && parts.is_valid) entry.anchor = {parts.instance, parts.few_time_key};
  return entry;
}

void Exposure::add(const Entry& entry) {
  constexpr std::uint64_t row_mask = low_mask(34);
  constexpr std::uint64_t high_mask = low_mask(30);
  kept_.push_back({entry.instance, entry.message, entry.r, added_++ & row_mask, entry.instance_high & high_mask});
  leaves_.insert(leaves_.end(), entry.leaves.begin(), entry.leaves.end());
  if (entry.anchor && designed_reuse_)
    designed_reuse_->add({.instance = entry.anchor->instance, .few_time_key = entry.anchor->fors_key});
}

template <class Field>
void Exposure::for_each_run(const Field& field, const std::function<void(const Run&)>& visit) {
  std::ranges::sort(kept_, {}, field);
  for_each_group(kept_, field, visit);
}

InstanceExposure Exposure::revealed_by(const Run& run) const {
  const FewTimeShape& shape = anatomy_->few_time();
  std::vector<std::set<std::uint32_t>> trees(shape.trees());
  Bytes leaves(shape.leaves_bytes());
  for (const Kept& kept : run) {
    copy_leaves(kept, leaves);
    for (unsigned opening = 0; opening < shape.k; ++opening)
      trees[shape.tree_of(opening)].insert(shape.leaf(leaves.data(), opening));
  }
  const unsigned height = anatomy_->hypertree().subtree_height;
  const InstanceNumber number = InstanceNumber{run.front().instance_high} << 64U | run.front().instance;
  InstanceExposure exposure{
      .instance = run.front().instance,
      .uses = run.size(),
      .position = {static_cast<std::uint64_t>(number >> height), static_cast<std::uint32_t>(number & low_mask(height))},
      .subtree_height = height};
  for (const std::set<std::uint32_t>& tree : trees) {
    const double share = static_cast<double>(tree.size()) / std::exp2(shape.a);
    exposure.revealed_share += share / shape.trees();
    exposure.bits -= std::log2(share) * shape.k / shape.trees();
  }
  return exposure;
}

ExposureReport Exposure::report(std::size_t most_instances) {
  const FewTimeShape& shape = anatomy_->few_time();
  // A valid signature is fixed by its message, its R and its instance.
  const auto identity = [](const Kept& kept) { return std::tuple(kept.r, kept.message, kept.instance); };
  ExposureReport report{.subset_bits = std::numeric_limits<double>::infinity()};
  std::ranges::sort(kept_, {}, identity);
  kept_.erase(std::ranges::unique(kept_, {}, identity).begin(), kept_.end());
  report.signatures = kept_.size();
  report.duplicates = added_ - kept_.size();
  for_each_run(&Kept::r, [&](const Run& run) { report.repeated_r += run.size() - 1; });

  const auto keep_most_revealed = [&] {
    std::ranges::sort(report.instances, {},
                      [](const InstanceExposure& one) { return std::pair(one.bits, one.instance); });
    report.instances.resize(std::min(report.instances.size(), most_instances));
  };
  const auto whole_instance = [](const Kept& kept) {
    return std::pair<std::uint64_t, std::uint64_t>(kept.instance_high, kept.instance);
  };
  for_each_run(whole_instance, [&](const Run& run) {
    ++report.instances_used;
    report.most_uses = std::max<std::uint64_t>(report.most_uses, run.size());
    if (designed_reuse_) return;
    const InstanceExposure& exposure = report.instances.emplace_back(revealed_by(run));
    report.subset_bits = shape.states_instance ? std::min(report.subset_bits, exposure.bits)
                                               : bits_of_sum(report.subset_bits, exposure.bits + shape.h);
    if (report.instances.size() > 2 * most_instances) keep_most_revealed();
  });
  keep_most_revealed();
  report.subset_bits += shape.z;
  if (!designed_reuse_) return report;

  // Here each message has a few-time key of its own, which only signing it again reveals further.
  for_each_run(&Kept::message, [&](const Run& run) {
    report.subset_bits = std::min(report.subset_bits, revealed_by(run).bits + shape.z);
  });
  report.wots_reuse_bits = designed_reuse_->price().bits;
  return report;
}

double Exposure::subset_bits_with(const Exposure& other) const {
  Exposure both(anatomy_);
  Bytes leaves(anatomy_->few_time().leaves_bytes());
  for (const Exposure* const part : {this, &other}) {
    for (const Kept& kept : part->kept_) {
      part->copy_leaves(kept, leaves);
      both.add({kept.instance, kept.message, kept.r, leaves, {}, static_cast<std::uint32_t>(kept.instance_high)});
    }
  }
  return both.report(0).subset_bits;
}

void Exposure::copy_leaves(const Kept& kept, Bytes& out) const {
  std::copy_n(leaves_.begin() + static_cast<std::ptrdiff_t>(kept.row * out.size()), out.size(), out.begin());
}

}  // namespace forsmith
