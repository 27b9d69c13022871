#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "experiments/runner/experiment_file.hpp"
#include "experiments/runner/run_record.hpp"

namespace forsmith {

/// Does runs, and says in each record on what machine and with what code.
class Runner {
 public:
  Runner(Backend backend, Supervision supervision) : backend_(backend), supervision_(std::move(supervision)) {}

  /// `tick` is called a few times a second during a campaign. Throws Interrupted if a stop is requested.
  [[nodiscard]] RunRecord run(const PlannedRun& run, const std::function<void()>& tick = {});

 private:
  Backend backend_;
  Supervision supervision_;
  /// Started by the first campaign.
  std::optional<Laboratory> laboratory_;
};

struct ExperimentProgress {
  std::size_t total = 0;
  /// Found in the folder at the start.
  std::size_t earlier = 0;
  std::size_t done = 0;
};

[[nodiscard]] inline std::filesystem::path records_path(const std::filesystem::path& folder) {
  return folder / "records.jsonl";
}

/// Does each run that the folder has no record of, and appends its record durably.
ExperimentProgress run_experiment(const Experiment& experiment, const std::filesystem::path& folder, Runner& runner,
                                  const std::function<void(const ExperimentProgress&, const PlannedRun&)>& progress);

}  // namespace forsmith
