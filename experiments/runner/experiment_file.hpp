#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "experiments/laboratory.hpp"
#include "experiments/runner/run_kind.hpp"

namespace forsmith {

/// One run of an experiment, which gives one record.
struct PlannedRun {
  std::string grid;
  RunKind kind = RunKind::forgery;
  /// A run that is no campaign uses only its scheme and its seed.
  LabCampaign trial;
  /// The row of the mitigation matrix.
  std::string mitigation{};
  std::uint64_t repetition = 0;
  /// How many times a speed is timed, or how many inputs a circuit is tried on.
  std::uint64_t samples = 0;

  /// The same for the same work, wherever it stands in the file, so that an edited experiment keeps its finished runs.
  [[nodiscard]] std::string id() const;
};

struct Experiment {
  static constexpr std::size_t most_runs = 1'000'000;

  std::string name;
  std::vector<PlannedRun> runs;
};

[[nodiscard]] std::vector<std::string> shipped_experiments();

/// Reads a TOML file, or if there is none a shipped experiment of that name. With `quick`, each grid's `quick` table
/// overrides its keys. Throws InputError with the line of any mistake.
[[nodiscard]] Experiment read_experiment(const std::filesystem::path& path, bool quick);

}  // namespace forsmith
