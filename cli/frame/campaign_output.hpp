#pragma once

#include <optional>
#include <string>

#include "attack/campaign/result.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"

namespace forsmith::cli {

/// A campaign's result for people, with its first few forgeries.
[[nodiscard]] Table result_table(const CampaignResult& result);

[[nodiscard]] Exit exit_for(Status status);

/// One word of a shell command.
[[nodiscard]] std::string shell_word(std::string_view text);

/// Shows a campaign's current phase as it runs.
class CampaignProgress {
 public:
  void update(const CampaignResult& result);
  /// Wipes the bar.
  void end() { bar_.reset(); }

 private:
  std::string phase_;
  std::optional<Progress> bar_;
};

}  // namespace forsmith::cli
