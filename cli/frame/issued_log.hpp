#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "analysis/capture/issued.hpp"
#include "analysis/capture/notes.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/progress.hpp"

namespace forsmith::cli {

/// Names bad and skipped items on standard error as they are found, shows progress, and keeps them for `--json`.
class IssuedLog {
 public:
  /// Pass this to `read_issued`. It refers to the log.
  [[nodiscard]] IssuedListener listener();
  /// Call this before printing the result. It wipes the progress bar, and adds `bad_records`, `skipped` and
  /// `skipped_files` to `result`.
  void finish(Json& result);

 private:
  using List = IssuedNotes::List;

  std::optional<Progress> progress_{std::in_place, "records"};
  /// It changes only between batches, when no other thread runs.
  std::uint64_t items_ = 0;
  IssuedNotes notes_;
  List warned_;
};

}  // namespace forsmith::cli
