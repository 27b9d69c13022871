#include "analysis/audit/randomness.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/audit/chance.hpp"
#include "analysis/audit/groups.hpp"

namespace forsmith {
namespace {

/// A forger who can predict R chooses the messages that reveal what it needs. Without a model of that, 0 bits is the
/// only safe figure.
Finding priced_for_known_r(const Anatomy& anatomy, Finding finding) {
  const PricedAttack price = anatomy.price_known_r().value_or(PricedAttack());
  finding.bits = price.bits;
  finding.attack = price.attack;
  return finding;
}

/// Names each bit of the instance's number that is set far more or less than half of the time.
void add_biased_bits(const Traces& traces, Finding& finding) {
  const unsigned bits = traces.anatomy().few_time().h;
  const unsigned height = traces.anatomy().hypertree().subtree_height;
  const std::vector<std::uint32_t> numbers = traces.independent();
  const auto count = static_cast<double>(numbers.size());
  for (unsigned bit = 0; bit < bits; ++bit) {
    const auto ones = std::ranges::count_if(numbers, [&](std::uint32_t number) {
      const sphincs_plus::Position& key = traces[number].parts.instance;
      return ((bit < height ? key.leaf >> bit : key.tree >> (bit - height)) & 1U) != 0;
    });
    // Hoeffding's inequality bounds the chance of such an excess either way.
    const double excess = static_cast<double>(ones) - count / 2;
    if (numbers.empty() || 2 * bits * std::exp(-2 * excess * excess / count) >= false_alarm_rate) continue;
    ++finding.count;
    if (!finding.wants_evidence()) continue;
    finding.evidence.push_back(
        {.text = fmt::format("bit {} of the instance's number is set in {} of {} signatures", bit, ones, count)});
  }
}

}  // namespace

PublicRTest::Outcome PublicRTest::examine(const IssuedSignature& issued) const {
  const auto candidates = anatomy_->public_randomisers(issued.message, issued.framing);
  for (const auto& [key, r] : candidates) {
    if (same_bytes(r, ByteView(issued.signature).first(r.size()))) return {candidates.size(), key};
  }
  return {candidates.size()};
}

void PublicRTest::add(const Origin& origin, const Outcome& outcome) {
  candidates_ += static_cast<double>(outcome.candidates);
  if (outcome.key.empty()) return;
  ++finding_.count;
  if (finding_.wants_evidence())
    finding_.evidence.push_back({{origin}, fmt::format("its R is what PRF_msg gives when keyed with {}", outcome.key)});
}

void PublicRTest::report(SignerFindings& result) const {
  if (candidates_ == 0) {
    result.not_tested.push_back({FindingKind::public_r, "there is no R that could be recomputed"});
  } else if (is_beyond_chance(finding_.count,
                              candidates_ * chance_of_equal_fingerprints(anatomy_->hypertree().node_bytes))) {
    Finding& finding = result.findings.emplace_back(priced_for_known_r(*anatomy_, finding_));
    finding.summary = fmt::format("public R: anyone can compute the R of {} of the signatures", finding.count);
  }
}

void test_repeated_r(const Traces& traces, const ExposureReport& exposure, SignerFindings& result) {
  const auto signatures = static_cast<double>(exposure.signatures);
  if (signatures < 2) result.not_tested.push_back({FindingKind::repeated_r, "it needs two valid signatures"});
  const double pairs = signatures * (signatures - 1) / 2;
  if (!is_beyond_chance(exposure.repeated_r,
                        pairs * chance_of_equal_fingerprints(traces.anatomy().hypertree().node_bytes)))
    return;
  Finding finding{
      .kind = FindingKind::repeated_r,
      .summary = fmt::format("repeated R: {} signatures share their R with another, which chance does not explain",
                             exposure.repeated_r),
      .count = exposure.repeated_r};
  for_each_group(
      traces.independent(), [&](std::uint32_t number) { return traces[number].r; },
      [&](const auto& group) {
        if (group.size() < 2 || !finding.wants_evidence()) return;
        finding.evidence.push_back({{traces.origin(group[0]), traces.origin(group[1])},
                                    fmt::format("{} different messages have this R", group.size())});
      });
  // The attack on a public R computes it, which this one may not allow. Its price still bounds what a forger must do.
  result.findings.emplace_back(priced_for_known_r(traces.anatomy(), std::move(finding))).attack.clear();
}

void test_crowded_instances(const Traces& traces, const ExposureReport& exposure, SignerFindings& result) {
  // With fewer, not even a bit that is never set stands out.
  constexpr std::uint64_t least_signatures = 40;
  if (exposure.wots_reuse_bits) {
    result.not_tested.push_back(
        {FindingKind::crowded_instances, "in this scheme, signatures on one message rightly share their instance"});
    return;
  }
  const double instances = std::exp2(traces.anatomy().few_time().h);
  const auto signatures = static_cast<double>(exposure.signatures);
  Finding finding{.kind = FindingKind::crowded_instances, .bits = exposure.subset_bits, .attack = "grind"};
  const auto add = [&](std::string text) {
    ++finding.count;
    finding.evidence.push_back({.text = std::move(text)});
  };
  if (exposure.most_uses > 1 && is_beyond_chance(exposure.most_uses, signatures / instances, instances))
    add(fmt::format("one was used {} times, where {:.3g} is the mean", exposure.most_uses, signatures / instances));
  if (hits_too_few_cells(instances, exposure.signatures, exposure.instances_used)) {
    add(fmt::format("only {} were used, where chance gives {:.0f}", exposure.instances_used,
                    expected_cells_hit(instances, signatures)));
  }
  add_biased_bits(traces, finding);
  if (finding.count > 0) {
    finding.summary = "crowded instances: " + finding.evidence.front().text;
    result.findings.push_back(std::move(finding));
  } else if (exposure.signatures < least_signatures) {
    result.not_tested.push_back({FindingKind::crowded_instances, fmt::format("it needs {} valid signatures, and has {}",
                                                                             least_signatures, exposure.signatures)});
  }
}

}  // namespace forsmith
