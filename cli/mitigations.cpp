#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/frame/interruption.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/usage_options.hpp"
#include "cli/frame/wording.hpp"
#include "experiments/mitigation_matrix.hpp"
#include "experiments/scheme_speed.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"
#include "support/work_watch.hpp"

namespace forsmith::cli {
namespace {

class MitigationsCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", options_.scheme, "A small SPHINCS+ set (default: slh-dsa-shake-128f:h=4,d=2,k=22,a=3)");
    options.add(
        "--targets N", options_.targets,
        [](const std::string& text) { return parse_count_between(text, 1, most_targets); },
        "Messages to forge in each campaign (default: 1000)");
    options.add("--seed HEX", options_.seed, from_hex, "Fixes the keys and the forger's choices");
    options.add("--require BITS", options_.bits, parse_bits, "What the budget, the larger FORS and FORS+C must keep");
    options.add("--max-time T", options_.max_seconds, parse_seconds, "For each campaign; one that it ends is untested");
  }

  Exit run(const Invocation& invocation) override {
    const MitigationMatrix matrix(options_);
    Supervision supervision;
    supervise_from_terminal(supervision);
    const std::vector<MatrixRow> rows = run_rows(matrix, invocation.backend, supervision);
    const std::vector<std::string> verdict = matrix.verdict(rows);
    Json json = {
        {"scheme", matrix.defences().front().scheme}, {"targets", options_.targets}, {"seed", to_hex(options_.seed)},
        {"equal_queries", matrix.equal_queries()},    {"bits", matrix.bits()},       {"verdict", verdict}};
    const WorkWatch watch({.stop = supervision.stop});
    const auto first_flawed =
        std::ranges::find_if(rows, [](const MatrixRow& row) { return row.defence.flaw.has_value(); });
    const auto tables = [&](const std::vector<Defence>& priced, std::span<const MatrixRow> part,
                            const std::string& prefix) {
      const std::string costs = add_costs(priced, matrix.max_seconds(), invocation.backend, json[prefix + "costs"]);
      return add_rows(part, json[prefix + "rows"]) + '\n' + costs;
    };
    const std::string sound = tables(matrix.defences(), {rows.begin(), first_flawed}, "");
    const std::string flawed = tables(one_signer_per_defence(matrix), {first_flawed, rows.end()}, "flaw_");
    invocation.print(
        json, fmt::format("{}, {} targets; every figure is measured\n\n{}\nFlawed signers, one target\n\n{}\n{}\n",
                          matrix.defences().front().scheme, options_.targets, sound, flawed, join(verdict, "\n")));
    return Exit::yes;
  }

 private:
  static std::vector<MatrixRow> run_rows(const MitigationMatrix& matrix, Backend backend,
                                         const Supervision& supervision) {
    Laboratory laboratory(backend, supervision);
    Progress progress("campaigns");
    std::vector<MatrixRow> rows;
    const std::vector<MatrixCell> cells = matrix.cells();
    for (const MatrixCell& cell : cells) {
      const auto show = [&](const CampaignResult& /*running*/) {
        progress.update(static_cast<double>(rows.size()), static_cast<double>(cells.size()),
                        fmt::format("{} against {}", cell.attack, cell.defence.mitigation));
      };
      rows.push_back({cell.defence, laboratory.run(matrix.trial(cell.defence, cell.attack), show)});
    }
    return rows;
  }

  /// The signers whose speed is measured. All have the first flaw, since a detected fault would make a signer start
  /// again and so inflate the cost of its defence.
  static std::vector<Defence> one_signer_per_defence(const MitigationMatrix& matrix) {
    std::vector<Defence> signers = matrix.flawed_signers();
    std::erase_if(signers,
                  [first = signers.front().flaw->kind](const Defence& signer) { return signer.flaw->kind != first; });
    return signers;
  }

  /// Appends each row to the JSON `list`, and returns the same rows as a table.
  static std::string add_rows(std::span<const MatrixRow> rows, Json& list) {
    const auto counted = [](std::uint64_t count) { return format_count(static_cast<double>(count)); };
    Table table({"mitigation", "attack", "outcome", "queries", "offline tries", "candidates", "accepted", "time"});
    for (const MatrixRow& row : rows) {
      const LabResult& result = row.result;
      Json& json = list.emplace_back(Json{
          {"mitigation", row.defence.mitigation}, {"outcome", row.outcome()}, {"accepted", result.forgeries.size()}});
      json.update(to_json_object(result));
      if (row.defence.flaw) json["flaw"] = row.defence.flaw->name();
      json["reason"] = with_option_names(result.reason);
      table.add({row.defence.mitigation, result.attack, std::string(row.outcome()), counted(result.queries),
                 counted(result.offline_trials), counted(result.candidates), counted(result.forgeries.size()),
                 format_seconds(result.seconds)});
    }
    return table.text();
  }

  /// Measures each defence's signing time, appends it to the JSON `list`, and returns the same as a table.
  std::string add_costs(const std::vector<Defence>& defences, double max_seconds, Backend backend, Json& list) const {
    constexpr std::size_t samples = 15;
    std::vector<std::unique_ptr<Scheme>> owned;
    std::vector<const Scheme*> schemes;
    for (const Defence& defence : defences) {
      std::unique_ptr<Scheme>& scheme = owned.emplace_back(make_scheme(defence.scheme, backend));
      if (defence.flaw) scheme = plant_flaw(std::move(scheme), *defence.flaw);
      schemes.push_back(scheme.get());
    }
    const std::vector<SchemeSpeed> speeds = measure_speeds(schemes, options_.seed, samples, max_seconds);
    Table table({"mitigation", "signature bytes", "signing time", "against the control", "scheme"});
    for (std::size_t i = 0; i < schemes.size(); ++i) {
      const Defence& defence = defences[i];
      const double ratio = speeds[i].sign_seconds / speeds[0].sign_seconds;
      list.push_back({{"mitigation", defence.mitigation},
                      {"scheme", defence.scheme},
                      {"budget", defence.budget ? Json(*defence.budget) : Json()},
                      {"signature_bytes", schemes[i]->sizes().signature},
                      {"sign_seconds", speeds[i].sign_seconds},
                      {"sign_time_ratio", ratio}});
      table.add({defence.mitigation, std::to_string(schemes[i]->sizes().signature),
                 format_seconds(speeds[i].sign_seconds), fmt::format("{:.2f}x", ratio), defence.scheme});
    }
    return table.text();
  }

  MatrixOptions options_{.seed = random_bytes(16)};
};

const Registration<MitigationsCommand> mitigations_command({
    .name = "mitigations",
    .summary = "Run every attack against every defence, for sound and for flawed signers",
    .example = "forsmith mitigations slh-dsa-sha2-128f:h=2,d=2,k=32,a=2 --targets 10",
});

}  // namespace
}  // namespace forsmith::cli
