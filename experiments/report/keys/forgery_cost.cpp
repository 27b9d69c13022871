#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

constexpr double seconds_per_hour = 3600;
constexpr double hours_per_year = 365.25 * 24;

/// Hashes a second on one RTX 4090, as hashcat 6.2.6's published benchmark gives them. A primitive that it does not
/// list gets the fastest of them.
double quoted_gpu_rate(std::string_view primitive) {
  if (primitive == "SHA-512") return 7.5e9;
  return primitive == "Keccak" ? 5.1e9 : 22.0e9;
}

/// The offline search by which a forger meets one bound.
struct OfflineSearch {
  std::string bound;
  std::string primitive;
  double hashes = 0;
  double rate = 0;

  [[nodiscard]] double gpu_hours() const { return hashes / rate / seconds_per_hour; }
};

/// A try is taken to be one hash, unless the attack has a model that says more.
OfflineSearch quickest_search(const Key& key, const ReportOptions& options) {
  const Analysis& analysis = key.margin.analysis();
  std::vector<OfflineSearch> searches;
  for (const Bound& bound : key.margin.bounds()) {
    const KnownAttack* const attack = analysis.find_attack(bound.name);
    const bool has_model = attack != nullptr && attack->model;
    const double try_hashes = has_model ? attack->model({})->forecast(1).try_hashes : 1;
    const std::string& primitive = has_model ? analysis.try_primitive : analysis.node_primitive;
    searches.push_back({bound.name, primitive, std::exp2(bound.bits(key.figures.signatures)) * try_hashes,
                        options.attacker_rate.value_or(quoted_gpu_rate(primitive))});
  }
  // What an audit measured replaces what the parameters promise.
  if (key.verdict.bits < key.figures.security_bits) {
    searches.push_back(
        {key.verdict.limited_by, "", std::exp2(key.verdict.bits), options.attacker_rate.value_or(quoted_gpu_rate(""))});
  }
  return std::ranges::min(searches, {}, &OfflineSearch::gpu_hours);
}

Cell magnitude_cell(double number) { return {fmt::format("{:.3g}", number), number}; }

}  // namespace

Section forgery_cost_section(std::span<const Key> keys, const ReportOptions& options) {
  using enum Basis;
  Section section = prose_section("forgery-cost");
  section.paragraphs.push_back(prose(options.attacker_rate ? "given-attacker-rate" : "quoted-attacker-rate"));
  Table table{"forgery-cost",
              prose("forgery-cost-table"),
              {"scheme",
               "cheapest way",
               {"hashes", computed},
               "primitive",
               {"hashes a second", options.attacker_rate ? none : quoted},
               {"GPU-years", extrapolated}}};
  if (options.gpu_hour_price) table.columns.emplace_back("money", extrapolated);
  for (const Key& key : keys) {
    const OfflineSearch search = quickest_search(key, options);
    table.rows.push_back({key.name, search.bound, cap_cell(search.hashes), search.primitive,
                          magnitude_cell(search.rate), magnitude_cell(search.gpu_hours() / hours_per_year)});
    if (options.gpu_hour_price)
      table.rows.back().push_back(magnitude_cell(search.gpu_hours() * *options.gpu_hour_price));
  }
  if (options.gpu_hour_price)
    section.paragraphs.push_back(prose("price", {{"price", fmt::format("{}", *options.gpu_hour_price)}}));
  section.tables = {table};
  return section;
}

}  // namespace forsmith::report
