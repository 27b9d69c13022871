#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"
#include "support/quantity.hpp"

namespace forsmith::report {
namespace {

struct Finding {
  std::string text;
  Basis basis;
  bool claim_holds;
};
/// Nothing if the records do not bear on the claim.
using Check = std::optional<Finding> (*)(const Results&);

std::size_t signature_bytes_of(std::string_view spec) { return make_scheme(spec)->sizes().signature; }

std::optional<double> signing_ratio(const Results& results, std::string_view spec, std::string_view baseline) {
  const auto seconds = [groups = results.of_kind("speed")](std::string_view wanted) -> std::optional<double> {
    const auto found =
        std::ranges::find(groups, make_scheme(wanted)->name(), [](const Group& group) { return group.text("scheme"); });
    return found == groups.end() ? std::nullopt : std::optional(std::ranges::min(found->all("sign_seconds")));
  };
  const auto ours = seconds(spec);
  const auto theirs = seconds(baseline);
  return ours && theirs ? std::optional(*ours / *theirs) : std::nullopt;
}

std::optional<Finding> check_record(const Results& results) {
  const std::vector<Group> groups = results.fors_forgeries();
  const auto tallest = std::ranges::max_element(groups, {}, [](const Group& group) {
    return std::pair(group.figure("h"), group.text("scheme").starts_with("slh-dsa-shake"));
  });
  if (tallest == groups.end() || tallest->figure("h") < paper_record_height) return std::nullopt;
  return Finding{
      fmt::format("{} forged {} in {} on {} threads", tallest->text("attack"), short_name(tallest->text("scheme")),
                  format_seconds(tallest->mean("seconds").centre), tallest->figure("threads")),
      Basis::measured, tallest->mean("seconds").centre <= paper_record_seconds};
}

std::optional<Finding> check_many_targets(const Results& results) {
  const std::vector<Group> groups = results.fors_forgeries();
  std::optional<Finding> finding;
  for (const Group& many : groups) {
    const auto one = std::ranges::find_if(groups, [&](const Group& other) {
      return other.text("scheme") == many.text("scheme") && other.text("attack") == many.text("attack") &&
             other.figure("targets") == 1;
    });
    if (many.figure("targets") == 1 || one == groups.end()) continue;
    const double ratio = many.mean("seconds").centre / one->mean("seconds").centre;
    finding = Finding{fmt::format("At h = {}, {} targets take {:.1f} times as long as one", many.figure("h"),
                                  many.figure("targets"), ratio),
                      Basis::measured, ratio < std::sqrt(many.figure("targets"))};
  }
  return finding;
}

std::optional<Finding> check_lifetime(const Results& /*results*/) {
  const Estimate figures = estimate(*make_scheme("slh-dsa-shake-128f:h=33,d=11"), {.count = 0x1p33, .rate = 50});
  return Finding{
      fmt::format("It has {:.2f} bits by then, and falls below 128 at 2^{:.2f} signatures: {}", figures.security_bits,
                  std::log2(figures.signatures_until_below), format_seconds(figures.lifetime->seconds_until_below)),
      Basis::computed, figures.security_bits >= figures.level};
}

std::optional<Finding> check_margin(const Results& results) {
  const std::vector<Calibration> calibrations = results.calibrations();
  if (calibrations.empty()) return std::nullopt;
  const unsigned h = tallest_forgeable(calibrations.front(), calibrations.front().threads, paper_record_seconds);
  const double margin = 100 - 100.0 * h / full_height;
  return Finding{
      fmt::format("58% is 1 - 28/66. In the same 120 hours, {} threads here reach h = {}, a margin of {:.0f}%",
                  calibrations.front().threads, h, margin),
      Basis::extrapolated, h >= paper_record_height};
}

std::optional<Finding> check_version_one(const Results& /*results*/) {
  const std::size_t bytes = signature_bytes_of("sphincs+-ascon-128f:w=256");
  return Finding{fmt::format("It takes {} bytes", bytes), Basis::computed, bytes == 11041};
}

std::optional<Finding> check_recommended_sizes(const Results& /*results*/) {
  const auto bytes = [](unsigned n, unsigned w) {
    return signature_bytes_of(fmt::format("sphincs+-ascon-128f:n={},h=33,d=11,w={}", n, w));
  };
  return Finding{fmt::format("{} and {} bytes with n = 8, which is 64-bit security at best; {} and {} with n = 16",
                             bytes(8, 16), bytes(8, 256), bytes(16, 16), bytes(16, 256)),
                 Basis::computed, bytes(16, 16) <= 3704};
}

std::optional<Finding> check_ascon(const Results& results) {
  const auto ratio = signing_ratio(results, "sphincs+-ascon-128f", "sphincs+-shake-128f");
  if (!ratio) return std::nullopt;
  return Finding{
      fmt::format("With the whole address hashed and vector code for both, Ascon takes {:.2f} times as long", *ratio),
      Basis::measured, *ratio < 1};
}

std::optional<Finding> check_skinny(const Results& results) {
  const auto ratio = signing_ratio(results, "sphincs+-skinny-128f", "sphincs+-shake-128f");
  if (!ratio) return std::nullopt;
  return Finding{fmt::format("With vector code for both, it takes {:.1f} times as long", *ratio), Basis::measured,
                 *ratio > 4};
}

std::optional<Finding> check_mitigations(const Results& results) {
  double stopped = 0;
  double forged = 0;
  bool is_tested = false;
  for (const Group& cell : results.of_kind("mitigations")) {
    if (cell.text("mitigation") != "pk-index" && cell.text("mitigation") != "extra-tree") continue;
    is_tested = true;
    forged += cell.total("accepted");
    stopped += cell.total("candidates") - cell.total("accepted");
  }
  if (!is_tested) return std::nullopt;
  return Finding{
      fmt::format("They reject {} candidates of splice and grind, and accept {} forgeries of the other attacks",
                  format_count(stopped), format_count(forged)),
      Basis::measured, forged == 0};
}

std::optional<Finding> check_light_picnic(const Results& results) {
  const auto skinny = signing_ratio(results, "picnic-skinny-fs", "picnic-l1-fs");
  const auto ascon = signing_ratio(results, "picnic-ascon-fs", "picnic-l1-fs");
  if (!skinny || !ascon) return std::nullopt;
  return Finding{fmt::format("Against an optimised LowMC they take {:.2f} and {:.2f} times as long", *skinny, *ascon),
                 Basis::measured, std::max(*skinny, *ascon) < 0.5};
}

std::optional<Finding> check_picnic_wots(const Results& results) {
  const std::vector<Group> sets = results.groups([](const RunRecord& record) {
    return record.text("attack") == "key-only" && record.text("scheme").starts_with("picnic-wots");
  });
  if (sets.empty()) return std::nullopt;
  const auto forged = std::ranges::count_if(sets, [](const Group& set) { return set.total("accepted") > 0; });
  return Finding{fmt::format("{} of {} sets were forged from the public key alone", forged, sets.size()),
                 Basis::measured, forged == 0};
}

}  // namespace

Section claims_section(const Results& results) {
  const std::vector<std::pair<std::string_view, Check>> claims = {{"claim-record", check_record},
                                                                  {"claim-targets", check_many_targets},
                                                                  {"claim-lifetime", check_lifetime},
                                                                  {"claim-margin", check_margin},
                                                                  {"claim-version-one", check_version_one},
                                                                  {"claim-sizes", check_recommended_sizes},
                                                                  {"claim-ascon", check_ascon},
                                                                  {"claim-skinny", check_skinny},
                                                                  {"claim-mitigations", check_mitigations},
                                                                  {"claim-light-picnic", check_light_picnic},
                                                                  {"claim-picnic-wots", check_picnic_wots}};
  Table table{"claims",
              "Each claim of the paper, against our figure.",
              {{"claim", Basis::quoted}, "what we find", "basis", "verdict"}};
  for (const auto& [block, check] : claims) {
    const std::optional<Finding> finding = check(results);
    if (finding) {
      table.rows.push_back({prose(block), finding->text, std::string(basis_name(finding->basis)),
                            finding->claim_holds ? "holds" : "fails"});
    } else {
      table.rows.push_back({prose(block), "The records do not cover this", "", "untested"});
    }
  }
  Section section = prose_section("claims");
  section.tables.push_back(std::move(table));
  return section;
}

}  // namespace forsmith::report
