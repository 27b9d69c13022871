#pragma once

#include <optional>
#include <string>

#include "attack/campaign/result.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"

namespace forsmith::cli {

inline constexpr std::size_t most_forgeries_shown = 3;

/// Why a campaign stops, with each setting named by its option.
[[nodiscard]] std::string stop_text(const StopReason& reason);
/// The time that signing every query in full would take.
[[nodiscard]] std::vector<std::string> full_signing_row(double seconds);

/// A campaign's result as text, with its first few forgeries. `forgeries` is how many the campaign has made, which may
/// be more than `result` lists.
[[nodiscard]] Table result_table(const CampaignResult& result, std::uint64_t forgeries);
/// Prints `text`, or with `--json` the result and `more_fields`. The forgeries are written one at a time.
void print_result(const Invocation& invocation, const CampaignResult& result, std::string_view text,
                  const Json& more_fields);

[[nodiscard]] Exit exit_for(Status status);

/// One word of a shell command, without control characters.
[[nodiscard]] std::string printable_word(std::string_view text);

/// Shows a campaign's current phase as it runs.
class CampaignProgress {
 public:
  void update(const CampaignResult& result);
  /// Wipes the bar.
  void end() { bar_.reset(); }

 private:
  std::string phase_;
  double query_cost_ratio_ = 1;
  std::optional<Progress> bar_;
};

}  // namespace forsmith::cli
