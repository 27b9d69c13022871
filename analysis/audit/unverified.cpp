#include "analysis/audit/unverified.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "analysis/audit/anatomy.hpp"
#include "analysis/audit/chance.hpp"
#include "support/errors.hpp"

namespace forsmith {

UnverifiedLayout UnverifiedLayout::of(const Scheme& scheme) {
  const std::unique_ptr<Anatomy> anatomy = make_anatomy(scheme, Bytes(scheme.sizes().public_key));
  return {anatomy->hypertree().node_bytes, anatomy->few_time().openings_offset, anatomy->few_time().hypertree_offset()};
}

UnverifiedAuditor::UnverifiedAuditor(const UnverifiedLayout& layout, std::uint64_t memory_bytes)
    : layout_(layout), memory_bytes_(memory_bytes), nodes_(layout.node_bytes) {
  constexpr std::size_t most_nodes = std::numeric_limits<std::uint16_t>::max();
  if (layout.node_bytes < 4) throw InputError("`node_bytes` must be at least 4, since shorter nodes repeat by chance");
  if (layout.end <= layout.first || (layout.end - layout.first) % layout.node_bytes != 0 ||
      (layout.end - layout.first) / layout.node_bytes > most_nodes) {
    throw InputError(fmt::format("`few_time` {}:{} must span 1 to {} whole nodes of {} bytes", layout.first, layout.end,
                                 most_nodes, layout.node_bytes));
  }
}

void UnverifiedAuditor::add(const Origin& origin, ByteView signature) {
  if (signature.size() <= layout_.end) {
    throw InputError(fmt::format("its signature has {} bytes, so nothing follows a few-time part that ends at {}",
                                 signature.size(), layout_.end));
  }
  const std::uint32_t number = origins_.add(origin);
  const std::size_t capacity = std::clamp<std::size_t>(memory_bytes_ / sizeof(NodeSample::Sighting), 16,
                                                       (1U << 16U) + std::size_t{256} * number);
  // A node's place is all that follows the few-time part.
  const auto place = static_cast<std::uint16_t>(fingerprint_of(signature.subspan(layout_.end)));
  std::uint16_t node = 0;
  for (std::size_t at = layout_.first; at < layout_.end; at += layout_.node_bytes, ++node) {
    const std::uint64_t fingerprint = fingerprint_of(signature.subspan(at, layout_.node_bytes));
    if (nodes_.wants(fingerprint)) nodes_.add({fingerprint, number, node, place}, capacity);
  }
}

UnverifiedAudit UnverifiedAuditor::report() {
  UnverifiedAudit result{{}, origins_.size()};
  Finding finding{.kind = FindingKind::shared_secrets, .bits = std::numeric_limits<double>::quiet_NaN()};
  std::optional<std::uint64_t> last_node;
  const auto offset = [&](const NodeSample::Sighting& one) { return layout_.first + one.node * layout_.node_bytes; };
  const double by_chance = nodes_.for_each_repeat([&](const NodeSample::Sighting& one,
                                                      const NodeSample::Sighting& other) {
    if (std::exchange(last_node, one.fingerprint) == one.fingerprint) return;
    ++finding.count;
    if (!finding.wants_evidence()) return;
    finding.evidence.push_back({{origins_[one.signature], origins_[other.signature]},
                                fmt::format("the node at byte {} of the first is at byte {} of the second, yet they "
                                            "differ after byte {}",
                                            offset(one), offset(other), layout_.end)});
  });
  if (is_beyond_chance(finding.count, by_chance)) {
    finding.summary = fmt::format(
        "shared secrets: {} few-time nodes stand in signatures that differ after the few-time part", finding.count);
    result.findings.push_back(std::move(finding));
  } else if (result.signatures < 2) {
    result.not_tested.push_back({FindingKind::shared_secrets, "it needs two signatures"});
  } else {
    result.sampled.push_back(
        fmt::format("shared-secrets shows only once two signatures open the same leaf; {} are enough for trees of up "
                    "to about {:.0f} leaves",
                    result.signatures, std::floor(std::pow(result.signatures - 1, 2) / 28)));
  }
  if (nodes_.share() < 1)
    result.sampled.push_back(fmt::format("shared-secrets compared 1 in {:.0f} of the nodes", 1 / nodes_.share()));
  for (const FindingKind kind : {FindingKind::wots_reuse, FindingKind::repeated_r, FindingKind::public_r,
                                 FindingKind::crowded_instances, FindingKind::invalid_signatures}) {
    result.not_tested.push_back({kind, "it needs the scheme and the public key"});
  }
  result.not_tested.push_back({FindingKind::message_ignored, "it needs chosen messages"});
  return result;
}

UnverifiedAudit audit_unverified(const UnverifiedLayout& layout, const IssuedFiles& files, std::uint64_t memory_bytes,
                                 const IssuedListener& listener) {
  UnverifiedAuditor auditor(layout, memory_bytes);
  std::uint64_t too_short = 0;
  const IssuedTotals totals = read_unverified(files, listener, [&](const Origin& origin, ByteView signature) {
    try {
      auditor.add(origin, signature);
    } catch (const InputError& fault) {
      ++too_short;
      if (listener.bad) listener.bad(origin, fault.what());
    }
  });
  UnverifiedAudit result = auditor.report();
  result.invalid = totals.invalid + too_short;
  return result;
}

}  // namespace forsmith
