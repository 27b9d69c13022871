#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/parameter_search.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"
#include "support/quantity.hpp"

namespace forsmith::report {
namespace {

/// For a sound set, a smaller one that costs no more to sign or verify. Otherwise the smallest sound one, at as little
/// more cost as will do.
std::optional<FoundSet> better_set(const Scheme& scheme, const Estimate& estimate) try {
  if (!estimate.hashes) return std::nullopt;
  const bool is_sound = estimate.security_bits >= estimate.level;
  SearchRequest request{
      .security = {estimate.level, estimate.signatures}, .base = set_name_of(scheme.name()), .top = 1};
  if (const auto n = parameter_of(scheme, "n"); n && estimate.level <= 8 * *n) request.n = n;
  if (is_sound) request.max_signature_bytes = static_cast<double>(estimate.sizes.signature - 1);
  for (const double allowance : {1.0, 2.0, 16.0, 1024.0}) {
    request.max_sign_hashes = allowance * estimate.hashes->sign;
    request.max_verify_hashes = allowance * estimate.hashes->verify;
    if (const std::vector<FoundSet> found = search_parameters(request); !found.empty()) return found.front();
    if (is_sound) break;
  }
  return std::nullopt;
} catch (const InputError&) {
  // The search does not range over this scheme, or cannot reach this level with its hash.
  return std::nullopt;
}

/// `calibration` may be null.
std::vector<Cell> cheapest_attack_row(const Estimate& estimate, const Calibration* calibration) {
  const std::string name = short_name(estimate.scheme);
  if (std::ranges::none_of(estimate.attacks, [](const AttackEstimate& attack) { return attack.hashes.has_value(); }))
    return {name, "none is priced", "", "", ""};
  const AttackEstimate& cheapest = estimate.cheapest_campaign();
  return {name, cheapest.name, count_cell(cheapest.queries.value_or(0)), count_cell(cheapest.hashes.value()),
          calibration == nullptr ? Cell("not measured")
                                 : time_cell(calibration->seconds(cheapest.hashes.value(), calibration->threads))};
}

Cell retirement_cell(const Estimate& estimate) {
  if (std::isinf(estimate.signatures_until_below)) return "never";
  if (estimate.signatures_until_below <= 1) return {"at once", 0};
  const double last_safe = estimate.signatures_until_below - 1;
  const std::string when =
      estimate.lifetime ? fmt::format(" ({})", format_seconds(estimate.lifetime->seconds_until_below)) : "";
  const std::string count =
      last_safe < 1e6 ? format_count(last_safe) : fmt::format("2^{:.2f}", std::floor(100 * std::log2(last_safe)) / 100);
  return {fmt::format("after {} signatures{}", count, when), last_safe};
}

std::string usage_text(const Usage& usage) {
  const std::string signers =
      usage.signers > 1 ? fmt::format(" by each of {} signers", format_count(usage.signers)) : "";
  if (usage.count) return fmt::format("{} signatures{}", format_count(*usage.count), signers);
  return fmt::format("{}{} for {}", format_rate(*usage.rate), signers, format_seconds(*usage.lifetime_seconds));
}

}  // namespace

Section verdict_section(const Results& results, const ReportOptions& options) {
  using enum Basis;
  Section section = prose_section("verdict", {{"usage", usage_text(options.usage)},
                                              {"log2", fmt::format("{:.2f}", std::log2(options.usage.signatures()))}});
  Table keys{"verdict",
             "What is left at the end of a key's life.",
             {"scheme",
              {"bits needed", none},
              {"bits left", computed},
              {"retire the key", computed},
              {"bytes", computed},
              {"a better set", computed}}};
  Table attacks{"cheapest-attack",
                prose("cheapest-attack"),
                {"scheme", "attack", {"queries", computed}, {"hashes", computed}, {"on this machine", extrapolated}}};
  const std::vector<Calibration> calibrations = results.calibrations();
  for (const std::string& spec : options.schemes) {
    const auto scheme = make_scheme(spec);
    const Estimate figures = estimate(*scheme, options.usage, options.required_bits);
    const std::optional<FoundSet> better = better_set(*scheme, figures);
    const std::string name = short_name(spec);
    const std::string advice =
        better ? fmt::format("{} ({} bytes)", short_name(better->set.name()), better->set.signature_bytes())
               : "none found";
    section.paragraphs.push_back(prose(figures.security_bits >= figures.level ? "key-holds" : "key-falls",
                                       {{"scheme", name},
                                        {"bits", bits_cell(figures.security_bits).text},
                                        {"level", fmt::format("{}", figures.level)},
                                        {"retire", retirement_cell(figures).text}}));
    keys.rows.push_back({name, Cell(fmt::format("{}", figures.level), figures.level), bits_cell(figures.security_bits),
                         retirement_cell(figures), count_cell(static_cast<double>(figures.sizes.signature)), advice});

    auto calibration = std::ranges::find(calibrations, set_name_of(spec), &Calibration::set);
    if (calibration == calibrations.end()) calibration = calibrations.begin();
    attacks.rows.push_back(cheapest_attack_row(figures, calibrations.empty() ? nullptr : &*calibration));
  }
  section.tables = {keys, attacks};
  return section;
}

Section decay_section(const ReportOptions& options) {
  constexpr std::size_t most_curves = 6;
  constexpr int steps = 96;
  const double end_of_life = std::log2(options.usage.signatures());
  std::vector<Margin> margins;
  double last = end_of_life;
  double top = 0;
  for (const std::string& spec : std::span(options.schemes).first(std::min(most_curves, options.schemes.size()))) {
    const Margin& margin = margins.emplace_back(*make_scheme(spec));
    if (margin.shape()) last = std::max(last, 1.0 * margin.shape()->h + margin.shape()->a);
    top = std::max(top, margin.level());
  }
  last += 4;
  Plot plot{
      "signatures issued (log2)", "security (bits)",
      fmt::format("set xrange [0:{0:.1f}]\nset yrange [0:{1}]\nset arrow from {2:.2f}, graph 0 to {2:.2f}, graph 1 "
                  "nohead lc rgb '#777777'\n"
                  "set label 'end of life' at {2:.2f}, graph 0.96 {3}",
                  last, 1.12 * top, end_of_life, end_of_life > last / 2 ? "right offset -0.5" : "left offset 0.5")};
  for (const Margin& margin : margins) {
    const Basis basis = margin.is_simulated() ? Basis::simulated : Basis::computed;
    Series curve{fmt::format("{} ({})", short_name(options.schemes[plot.series.size()]), basis_name(basis)), basis,
                 plot.series.size()};
    for (int step = 0; step <= steps; ++step) {
      const double log2_signatures = last * step / steps;
      curve.points.push_back({log2_signatures, margin.security_bits(std::round(std::exp2(log2_signatures)))});
    }
    plot.series.push_back(std::move(curve));
  }
  Section section = prose_section("decay");
  section.figures.push_back({"bits", "Bits of security against signatures issued.", plot.script()});
  return section;
}

}  // namespace forsmith::report
