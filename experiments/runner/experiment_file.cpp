#include "experiments/runner/experiment_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/few_time_key.hpp"
#include "analysis/flaws/flawed.hpp"
#include "attack/campaign/prediction.hpp"
#include "experiments/circuit_measurements.hpp"
#include "experiments/embedded.hpp"
#include "experiments/mitigation_matrix.hpp"
#include "experiments/runner/settings.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/parallel.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// A name that ends in `*` stands for every named set that starts so.
std::vector<std::string> matching_specs(const std::string& pattern) {
  if (!pattern.ends_with('*')) return {pattern};
  std::vector<std::string> names = scheme_names();
  std::erase_if(names, [start = lower_case(pattern.substr(0, pattern.size() - 1))](const std::string& name) {
    return !name.starts_with(start);
  });
  if (names.empty()) throw InputError(fmt::format("no scheme's name matches '{}'", printable(pattern)));
  return names;
}

/// Turns one `[[grid]]` into runs.
class Grid {
 public:
  Grid(const Settings& settings, ByteView seed) : settings_(settings), seed_(seed) {
    settings.allow_keys({"name", "kind", "schemes", "flaws", "attacks", "targets", "h", "t", "repetitions", "samples",
                         "max_time", "max_queries", "signatures", "quick"});
    const auto count_up_to = [](std::uint64_t most) {
      return [most](const std::string& text) { return parse_count_between(text, 1, most); };
    };
    common_.kind = settings.one("kind", parse_run_kind).value_or(RunKind::forgery);
    common_.grid = settings.one("name", std::identity()).value_or(std::string(run_kind_name(common_.kind)));
    common_.trial.limits.max_seconds = settings.one("max_time", parse_seconds);
    common_.trial.limits.max_queries = settings.one("max_queries", parse_count);
    if (!is_campaign(common_.kind)) common_.samples = settings.one("samples", count_up_to(10'000)).value_or(20);
    signatures_ = settings.many("signatures", count_up_to(most_numbers - 1));
    if (signatures_.empty() == (common_.kind == RunKind::tries))
      settings.refuse("signatures", "a grid of the kind 'tries' needs it, and no other kind takes it");
    if (settings.has("flaws") && common_.kind != RunKind::forgery)
      settings.refuse("flaws", "only a grid of the kind 'forgery' takes it");
    repetitions_ = settings.one("repetitions", count_up_to(Experiment::most_runs)).value_or(1);
    targets_ = settings.many("targets", count_up_to(most_targets));
    if (targets_.empty()) targets_ = {common_.kind == RunKind::mitigation ? MatrixOptions().targets : 1};
  }

  void add_runs(std::vector<PlannedRun>& runs) const {
    std::vector<PlannedRun> points;
    for (const std::string& spec : schemes()) {
      for (const std::uint64_t targets : targets_) add_points(spec, targets, points);
    }
    if (runs.size() + points.size() * repetitions_ > Experiment::most_runs) {
      settings_.refuse("repetitions", fmt::format("an experiment has at most {} runs", Experiment::most_runs));
    }
    // Points take turns, so that a drift in the machine's speed falls on all alike.
    for (std::uint64_t repetition = 1; repetition <= repetitions_; ++repetition) {
      for (PlannedRun run : points) {
        run.repetition = repetition;
        run.trial.seed =
            RowHash(shake256()).digest({seed_, as_bytes(fmt::format(" {} {}", run.trial.scheme, repetition))}, 8);
        runs.push_back(std::move(run));
      }
    }
  }

 private:
  [[nodiscard]] std::vector<std::string> schemes() const {
    // A bad name is reported at the line of `schemes`, and a bad value of h or t at that value's line.
    const bool is_varied = settings_.has("h") || settings_.has("t");
    const auto checked_specs = [&](const std::string& pattern) {
      std::vector<std::string> matches = matching_specs(pattern);
      static_cast<void>(make_scheme(is_varied ? SchemeSpec(matches.front()).name() : matches.front()));
      return matches;
    };
    std::vector<std::string> specs;
    for (const std::vector<std::string>& matches : settings_.many("schemes", checked_specs))
      specs.insert(specs.end(), matches.begin(), matches.end());
    if (specs.empty()) settings_.refuse("schemes", "a grid needs at least one");
    for (const char* const key : {"h", "t"}) {
      if (!settings_.has(key)) continue;
      for (const std::string& spec : std::exchange(specs, {})) {
        const auto with_value = [&](const std::string& value) {
          return make_scheme(
                     fmt::format("{}{}{}={}", spec, spec.find(':') == std::string::npos ? ':' : ',', key, value))
              ->name();
        };
        std::ranges::move(settings_.many(key, with_value), std::back_inserter(specs));
      }
    }
    return specs;
  }

  void add_points(const std::string& spec, std::uint64_t targets, std::vector<PlannedRun>& points) const {
    const auto scheme = make_scheme(spec);
    PlannedRun point = common_;
    point.trial.scheme = scheme->name();
    point.trial.targets = targets;
    if (point.kind == RunKind::forgery) {
      auto flaws = settings_.many("flaws", [&](const std::string& text) {
        std::optional flaw = parse_flaw(text);
        static_cast<void>(attack_on_flaw(*scheme, *flaw));
        return flaw;
      });
      if (flaws.empty()) flaws.emplace_back();
      for (const std::optional<Flaw>& flaw : flaws) {
        point.trial.flaw = flaw;
        add_campaigns(*scheme, point, points);
      }
    } else if (point.kind == RunKind::tries) {
      settings_.blaming("schemes", [&] { add_counts_of_tries(*scheme, point, points); });
    } else if (point.kind == RunKind::mitigation) {
      settings_.blaming("schemes", [&] { add_matrix(point, points); });
    } else if (point.kind == RunKind::circuit && picnic::cipher_of(*scheme) == nullptr) {
      settings_.refuse("schemes", fmt::format("{} has no circuit", scheme->name()));
    } else {
      points.push_back(point);
    }
  }

  void add_campaigns(const Scheme& scheme, PlannedRun point, std::vector<PlannedRun>& points) const {
    std::vector<const AttackKind*> attacks =
        settings_.many("attacks", [&](const std::string& name) { return &find_attack(name, scheme); });
    if (attacks.empty() && point.trial.flaw)
      attacks = {&find_attack(attack_on_flaw(scheme, *point.trial.flaw).facts.name)};
    if (attacks.empty()) attacks = {&cheapest_attack(scheme, std::nullopt)};
    for (const AttackKind* const kind : attacks) {
      point.trial.attack = kind->name;
      refuse_endless(scheme, *kind, point.trial);
      points.push_back(point);
    }
  }

  /// Each forged target is one successful try, which the verifier has confirmed.
  void add_counts_of_tries(const Scheme& scheme, PlannedRun point, std::vector<PlannedRun>& points) const {
    // A try that lands on an instance which the forger did not record would be miscounted as a failure.
    constexpr unsigned tallest_watched = 20;
    point.trial.watched_bits = few_time_shape(scheme).h;
    if (point.trial.watched_bits > tallest_watched)
      throw InputError(fmt::format("counting tries records every instance, so h is at most {}", tallest_watched));
    if (point.trial.targets < 2) throw InputError("counting tries takes at least 2 targets");
    const AttackKind& kind = cheapest_attack(scheme, false);
    point.trial.attack = kind.name;
    for (const std::uint64_t signatures : signatures_) {
      point.trial.limits.max_queries = point.trial.limits.least_queries = signatures;
      points.push_back(point);
    }
  }

  static void add_matrix(PlannedRun point, std::vector<PlannedRun>& points) {
    const MitigationMatrix matrix(
        {.scheme = point.trial.scheme, .targets = point.trial.targets, .max_seconds = point.trial.limits.max_seconds});
    for (const MatrixCell& cell : matrix.cells()) {
      point.mitigation = cell.defence.mitigation;
      point.trial = matrix.trial(cell.defence, cell.attack);
      points.push_back(point);
    }
  }

  void refuse_endless(const Scheme& scheme, const AttackKind& kind, const LabCampaign& trial) const {
    // Far below a day on any machine, so nothing need be timed.
    constexpr double quick_hashes = 0x1p32;
    if (trial.limits.max_queries || trial.limits.max_seconds) return;
    const Forecast forecast = kind.model(scheme, {.targets = trial.targets, .flaw = trial.flaw})->forecast(1);
    if (forecast.hashes() < quick_hashes) return;
    if (const double seconds = predict(forecast, measure_try_seconds(scheme, kind), thread_count()).seconds;
        seconds > longest_unasked_seconds) {
      settings_.refuse("schemes",
                       fmt::format("{} on {} would take about {}; a run of over a day needs max_time or max_queries",
                                   kind.name, trial.scheme, format_seconds(seconds)));
    }
  }

  Settings settings_;
  ByteView seed_;
  PlannedRun common_;
  std::uint64_t repetitions_;
  std::vector<std::uint64_t> targets_;
  std::vector<std::uint64_t> signatures_;
};

std::string experiment_text(const std::filesystem::path& path) {
  constexpr std::size_t largest_file = std::size_t{1} << 20U;
  const auto shipped = embedded_files().find(path.extension() == ".toml" ? path.string() : path.string() + ".toml");
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) && shipped != embedded_files().end())
    return std::string(shipped->second);
  return read_text_file(path, largest_file);
}

}  // namespace

std::string PlannedRun::id() const {
  // The matrix chooses its own limit on time, from the machine's speed.
  const double max_seconds = kind == RunKind::mitigation ? 0 : trial.limits.max_seconds.value_or(0);
  const std::string identity =
      fmt::format("{} {} {} {} {} {} {} {} {}", run_kind_name(kind), trial.scheme, trial.attack, mitigation,
                  trial.targets, to_hex(trial.seed), samples, trial.limits.max_queries.value_or(0), max_seconds);
  return to_hex(RowHash(shake256()).digest({as_bytes(identity), as_bytes(trial.flaw ? trial.flaw->name() : "")}, 8));
}

std::vector<std::string> shipped_experiments() {
  std::vector<std::string> names;
  for (const auto& [file, text] : embedded_files()) {
    if (file.ends_with(".toml")) names.push_back(std::filesystem::path(file).stem());
  }
  return names;
}

Experiment read_experiment(const std::filesystem::path& path, bool quick) {
  const Settings file(experiment_text(path), quoted_path(path));
  file.allow_keys({"name", "seed", "grid"});
  Experiment experiment{file.one("name", std::identity()).value_or(path.stem()), {}};
  const Bytes seed = to_bytes(file.one("seed", std::identity()).value_or(""));
  for (const Settings& grid : file.tables("grid")) {
    // Both forms are checked, so that a mistake does not wait for the day when the other is used.
    std::vector<PlannedRun> unused;
    Grid(grid, seed).add_runs(quick ? unused : experiment.runs);
    if (quick || grid.has("quick")) Grid(grid.overridden_by("quick"), seed).add_runs(quick ? experiment.runs : unused);
  }
  if (experiment.runs.empty()) file.refuse("grid", "an experiment needs at least one [[grid]]");
  std::set<std::string> seen;
  std::erase_if(experiment.runs, [&](const PlannedRun& run) { return !seen.insert(run.id()).second; });
  return experiment;
}

}  // namespace forsmith
