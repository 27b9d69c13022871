#include "experiments/report/keys/relative.hpp"

#include <algorithm>
#include <map>

#include "attack/registry.hpp"
#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::report {
namespace {

using SpecChanges = std::map<std::string, std::string>;

/// A campaign of so many hashes takes about a quarter of a second.
constexpr double most_relative_hashes = 0x1p21;
constexpr std::uint8_t keys_per_relative = 7;

/// The changes to try, the mildest first. Height goes before the few-time keys do, since they set the security.
std::vector<SpecChanges> reductions(const Scheme& scheme) {
  std::vector<SpecChanges> changes;
  if (const auto repetitions = parameter_of(scheme, "t")) {
    for (const unsigned fewer : {*repetitions, 24U, 20U, 16U, 12U})
      changes.push_back({{"t", std::to_string(std::min(fewer, *repetitions))}});
  }
  const auto h = parameter_of(scheme, "h");
  const auto k = parameter_of(scheme, "k");
  const auto a = parameter_of(scheme, "a");
  if (!h || !k || !a) return changes;
  // `grind` needs about 2^(h + a) queries, so larger sums need not be priced.
  constexpr unsigned most_height = 20;
  for (unsigned leaf_bits = *a; leaf_bits > 0; --leaf_bits) {
    for (const unsigned limit : {12U, 8U, 6U, 4U}) {
      const unsigned height = std::min(limit, *h);
      if (height + leaf_bits > most_height) continue;
      SpecChanges change = {
          {"h", std::to_string(height)}, {"d", height % 2 == 0 ? "2" : "1"}, {"a", std::to_string(leaf_bits)}};
      // A counter search of z bits multiplies the cost of each query and each try by 2^z.
      if (const auto z = parameter_of(scheme, "z"); z && *z > 0) change["z"] = std::to_string(std::min(*z, 4U));
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

Forecast default_forecast(const Scheme& scheme, const AttackKind& kind) {
  return kind.model(scheme, {.whole_signatures = kind.needs_hedging, .hedged = kind.needs_hedging})->forecast(1);
}

}  // namespace

std::optional<std::string> scaled_down(const std::string& spec) {
  const auto original = make_scheme(spec);
  if (analyse(*original).forging_attacks().empty()) return std::nullopt;
  for (const SpecChanges& change : reductions(*original)) {
    try {
      const auto scheme = make_scheme(spec_with(spec, change));
      if (default_forecast(*scheme, cheapest_attack(*scheme, std::nullopt)).hashes() <= most_relative_hashes)
        return scheme->name();
    } catch (const InputError&) {
      // The family has no such set, such as one with more openings than leaves.
      continue;
    }
  }
  return std::nullopt;
}

std::vector<RelativeRuns> forge_relatives(const std::vector<std::string>& specs, Laboratory& laboratory,
                                          const std::function<void(std::size_t done)>& progress) {
  std::vector<RelativeRuns> relatives;
  for (std::size_t done = 0; done < specs.size(); ++done) {
    if (progress) progress(done);
    const std::optional<std::string> small = scaled_down(specs[done]);
    if (!small) continue;
    const auto scheme = make_scheme(*small);
    const AttackKind& kind = cheapest_attack(*scheme, std::nullopt);
    RelativeRuns relative{make_scheme(specs[done])->name(), *small, std::string(kind.name),
                          default_forecast(*scheme, kind)};
    for (std::uint8_t seed = 0; seed < keys_per_relative; ++seed)
      relative.runs.push_back(laboratory.run({.scheme = *small, .attack = relative.attack, .seed = {seed}}));
    relatives.push_back(std::move(relative));
  }
  return relatives;
}

}  // namespace forsmith::report
