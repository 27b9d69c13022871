#include "experiments/report/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"
#include "support/quantity.hpp"

namespace forsmith::report {
namespace {

double signature_bytes_of(std::string_view spec) { return static_cast<double>(make_scheme(spec)->sizes().signature); }

/// The least signing time of `spec` divided by that of `baseline`, on the first machine that timed both.
std::optional<double> signing_ratio(const Results& results, std::string_view spec, std::string_view baseline) {
  const auto timings = [&](std::string_view wanted) {
    return results.groups([name = make_scheme(wanted)->name()](const RunRecord& record) {
      return record.text("kind") == "speed" && record.text("scheme") == name;
    });
  };
  for (const Group& ours : timings(spec)) {
    for (const Group& theirs : timings(baseline)) {
      if (ours.shares_machine_with(theirs))
        return std::ranges::min(ours.all("sign_seconds")) / std::ranges::min(theirs.all("sign_seconds"));
    }
  }
  return std::nullopt;
}

std::optional<ClaimEvidence> check_record(const Results& results) {
  std::vector<Group> tall = results.fors_forgeries();
  // A smaller FORS than the paper's would make the height easy.
  std::erase_if(tall, [](const Group& group) {
    return group.figure("h") < paper_record_height || group.figure("k") < 33 || group.figure("a") < 6;
  });
  if (tall.empty()) return std::nullopt;
  // The paper's own hash comes first, and then the quickest campaign.
  const Group best = std::ranges::min(tall, {}, [](const Group& group) {
    return std::pair(group.text("scheme").find("shake") == std::string::npos, group.mean("seconds").centre);
  });
  const double seconds = best.mean("seconds").centre;
  return ClaimEvidence{fmt::format("{} forged {} in {} on {} threads", best.text("attack"),
                                   short_name(best.text("scheme")), format_seconds(seconds), best.figure("threads")),
                       Basis::measured, seconds / 3600};
}

/// Compares the campaigns that have the most targets with those that have one target and are otherwise the same.
std::optional<ClaimEvidence> check_many_targets(const Results& results) {
  const std::vector<Group> groups = results.fors_forgeries();
  std::optional<ClaimEvidence> evidence;
  double most = 1;
  for (const Group& many : groups) {
    const auto one = std::ranges::find_if(groups, [&](const Group& other) {
      return other.text("scheme") == many.text("scheme") && other.text("attack") == many.text("attack") &&
             other.figure("targets") == 1 && other.shares_machine_with(many) &&
             other.figure("threads") == many.figure("threads") && other.total("seconds") > 0;
    });
    if (many.figure("targets") <= most || one == groups.end()) continue;
    most = many.figure("targets");
    const double ratio = many.mean("seconds").centre / one->mean("seconds").centre;
    evidence = {fmt::format("At h = {}, {} targets take {:.1f} times as long as one", many.figure("h"), most, ratio),
                Basis::measured, ratio / std::sqrt(most)};
  }
  return evidence;
}

std::optional<ClaimEvidence> check_lifetime(const Results& /*results*/) {
  const Estimate figures = estimate(*make_scheme("slh-dsa-shake-128f:h=33,d=11"), {.count = 0x1p33, .rate = 50}, 128);
  return ClaimEvidence{fmt::format("It has {} bits by then, and falls below 128 at 2^{:.2f} signatures: {}",
                                   bits_cell(figures.security_bits).text, std::log2(figures.signatures_until_below),
                                   format_seconds(figures.lifetime->seconds_until_below)),
                       Basis::computed, figures.security_bits};
}

std::optional<ClaimEvidence> check_margin(const Results& results) {
  const std::vector<Calibration> calibrations = results.calibrations();
  if (calibrations.empty()) return std::nullopt;
  const unsigned h = tallest_forgeable(calibrations.front(), calibrations.front().threads, paper_record_seconds);
  const double margin = 100 - 100.0 * h / full_height;
  return ClaimEvidence{
      fmt::format("58% is 1 - 28/66. In the same 120 hours, {} threads here reach h = {}, a margin of {:.0f}%",
                  calibrations.front().threads, h, margin),
      Basis::extrapolated, margin};
}

std::optional<ClaimEvidence> check_version_one(const Results& /*results*/) {
  const double bytes = signature_bytes_of("sphincs+-ascon-128f:w=256");
  return ClaimEvidence{fmt::format("It takes {} bytes", bytes), Basis::computed, bytes};
}

std::optional<ClaimEvidence> check_recommended_sizes(const Results& /*results*/) {
  const auto bytes = [](unsigned n, unsigned w) {
    return signature_bytes_of(fmt::format("sphincs+-ascon-128f:n={},h=33,d=11,w={}", n, w));
  };
  return ClaimEvidence{
      fmt::format("{} and {} bytes with n = 8, which is 64-bit security at best; {} and {} with n = 16", bytes(8, 16),
                  bytes(8, 256), bytes(16, 16), bytes(16, 256)),
      Basis::computed, bytes(16, 16)};
}

std::optional<ClaimEvidence> against_shake(const Results& results, std::string_view spec) {
  const auto ratio = signing_ratio(results, spec, "sphincs+-shake-128f");
  if (!ratio) return std::nullopt;
  return ClaimEvidence{fmt::format("With the whole address hashed, it takes {:.2f} times as long as SHAKE", *ratio),
                       Basis::measured, *ratio};
}

std::optional<ClaimEvidence> check_ascon(const Results& results) {
  return against_shake(results, "sphincs+-ascon-128f");
}

std::optional<ClaimEvidence> check_skinny(const Results& results) {
  return against_shake(results, "sphincs+-skinny-128f");
}

/// Counts the forgeries of every campaign against a sound signer of a scheme for which `is_claimed` is true.
std::optional<ClaimEvidence> forgeries_against(const Results& results, bool (*is_claimed)(const SchemeSpec&)) {
  Group campaigns;
  std::set<std::string> sets;
  std::set<std::string> broken;
  for (const RunRecord& record : results.records()) {
    if (!record.has("accepted") || record.has("flaw") || !is_claimed(SchemeSpec(record.text("scheme")))) continue;
    campaigns.runs.push_back(&record);
    sets.insert(record.text("scheme"));
    if (record.figure("accepted") > 0) broken.insert(record.text("scheme"));
  }
  if (campaigns.runs.empty()) return std::nullopt;
  const double accepted = campaigns.total("accepted");
  return ClaimEvidence{
      fmt::format("{} of {} sets were forged: the verifier accepted {} of {} candidates", broken.size(), sets.size(),
                  format_count(accepted), format_count(campaigns.total("candidates"))),
      Basis::measured, accepted};
}

std::optional<ClaimEvidence> check_mitigations(const Results& results) {
  return forgeries_against(results,
                           [](const SchemeSpec& spec) { return spec.text("mitigation").value_or("none") != "none"; });
}

std::optional<ClaimEvidence> check_picnic_wots(const Results& results) {
  return forgeries_against(results, [](const SchemeSpec& spec) { return spec.name().starts_with("picnic-wots"); });
}

/// The claim is of both ciphers, so its figure is the ratio that is further from a quarter.
std::optional<ClaimEvidence> check_light_picnic(const Results& results) {
  const auto skinny = signing_ratio(results, "picnic-skinny-fs", "picnic-l1-fs");
  const auto ascon = signing_ratio(results, "picnic-ascon-fs", "picnic-l1-fs");
  if (!skinny || !ascon) return std::nullopt;
  return ClaimEvidence{
      fmt::format("Against an optimised LowMC they take {:.2f} and {:.2f} times as long", *skinny, *ascon),
      Basis::measured,
      std::ranges::max(*skinny, *ascon, {}, [](double ratio) { return std::abs(std::log(4 * ratio)); })};
}

}  // namespace

std::string_view Claim::verdict(double figure) const {
  if (std::isnan(figure)) return "untested";
  if (figure < least || figure > most) return "fails";
  return is_of_security ? "untested" : "holds";
}

std::string Claim::tolerance() const {
  if (least == most) return fmt::format("exactly {} {}", most, unit);
  if (least == -unbounded) return fmt::format("at most {} {}", most, unit);
  if (most == unbounded) return fmt::format("at least {} {}", least, unit);
  return fmt::format("{:.3g} to {:.3g} {}", least, most, unit);
}

const std::vector<Claim>& papers_claims() {
  constexpr double unbounded = Claim::unbounded;
  // Speeds vary between machines. A claimed gain may be off by half of itself, and a claimed factor by a factor of 1.5.
  constexpr double factor = 1.5;
  static const std::vector<Claim> claims = {
      {"claim-record", check_record, -unbounded, paper_record_seconds / 3600, "hours"},
      {"claim-targets", check_many_targets, -unbounded, 1, "times the square root of the number of targets"},
      {"claim-lifetime", check_lifetime, 128, unbounded, "bits", true},
      {"claim-margin", check_margin, -unbounded, 58, "per cent"},
      {"claim-version-one", check_version_one, 11041, 11041, "bytes"},
      {"claim-sizes", check_recommended_sizes, -unbounded, 3704, "bytes with n = 16"},
      {"claim-ascon", check_ascon, 0.84 - 0.08, 0.84 + 0.08, "times as long"},
      {"claim-skinny", check_skinny, 48 / factor, 48 * factor, "times as long"},
      {"claim-mitigations", check_mitigations, 0, 0, "forgeries", true},
      {"claim-light-picnic", check_light_picnic, 0.25 / factor, 0.25 * factor, "times as long"},
      {"claim-picnic-wots", check_picnic_wots, 0, 0, "forgeries", true}};
  return claims;
}

Section claims_section(const Results& results) {
  Table table{"claims",
              "Each claim of the paper, against our figure.",
              {{"claim", Basis::quoted}, "what we find", "basis", "verdict", "tolerance"}};
  for (const Claim& claim : papers_claims()) {
    const std::optional<ClaimEvidence> evidence = claim.evidence(results);
    table.rows.push_back({prose(claim.name), evidence ? evidence->text : "The records do not cover this",
                          std::string(basis_name(evidence ? evidence->basis : Basis::none)),
                          std::string(evidence ? claim.verdict(evidence->figure) : "untested"), claim.tolerance()});
  }
  Section section = prose_section("claims");
  section.tables.push_back(std::move(table));
  return section;
}

}  // namespace forsmith::report
