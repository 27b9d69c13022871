#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/command.hpp"
#include "cli/frame/interruption.hpp"
#include "cli/frame/progress.hpp"
#include "experiments/runner/runner.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

class ExperimentCommand final : public Command {
 public:
  void declare(Options& options) override {
    options
        .add("FILE.toml", file_, "An experiment, or the name of one that ships: " + join(shipped_experiments(), ", "))
        .required();
    options.add("--dir DIR", folder_, "Its records are appended to records.jsonl here").required();
    options.flag("--quick", quick_, "Run each grid's quick form");
  }

  Exit run(const Invocation& invocation) override {
    const Experiment experiment = read_experiment(file_, quick_);
    Supervision supervision;
    supervise_from_terminal(supervision);
    Runner runner(invocation.backend, supervision);
    const ExperimentProgress finished = [&] {
      Progress progress("runs");
      return run_experiment(experiment, folder_, runner, [&](const ExperimentProgress& state, const PlannedRun& run) {
        progress.update(static_cast<double>(state.earlier + state.done), static_cast<double>(state.total),
                        trimmed(fmt::format("{} {}", run.trial.attack, run.trial.scheme)));
      });
    }();
    invocation.print({{"experiment", printable(experiment.name, 200)},
                      {"runs", finished.total},
                      {"done_before", finished.earlier},
                      {"done_now", finished.done},
                      {"records", printable(records_path(folder_).string(), 4096)}});
    return Exit::yes;
  }

 private:
  std::filesystem::path file_;
  std::filesystem::path folder_;
  bool quick_ = false;
};

const Registration<ExperimentCommand> experiment_command({
    .name = "experiment",
    .summary = "Run a grid of campaigns or measurements; the same command resumes",
    .example = "forsmith experiment targets --quick --dir demo",
});

}  // namespace
}  // namespace forsmith::cli
