#include "cli/frame/campaign_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

std::string counted(std::uint64_t count) { return format_count(static_cast<double>(count)); }

std::string against_prediction(std::uint64_t made, std::uint64_t needed, double predicted, bool is_over) {
  const std::string overshoot = is_over && needed < made ? fmt::format("{} needed, ", counted(needed)) : "";
  return fmt::format("{} ({}{} predicted)", counted(made), overshoot, format_count(predicted));
}

}  // namespace

Table result_table(const CampaignResult& result) {
  constexpr std::size_t most_shown = 3;
  const bool is_over = result.status == Status::forged;
  Table table;
  table.add({"scheme", result.scheme})
      .add({"attack", result.attack})
      .add({"campaign", printable(result.campaign, 200)});
  table.add(
      {"status", fmt::format("{}{}{}", status_name(result.status), result.reason.empty() ? "" : ": ", result.reason)});
  table.add({"queries", against_prediction(result.queries, result.queries_needed, result.predicted_queries, is_over)});
  if (result.offline_trials > 0) {
    table.add({"offline tries",
               against_prediction(result.offline_trials, result.trials_needed, result.predicted_trials, is_over)});
  }
  if (result.queries > 0) {
    table.add({"collisions", counted(result.collisions)})
        .add({"signatures fetched", counted(result.signatures_fetched)});
  }
  if (result.rejected > 0)
    table.add({"candidates", fmt::format("{} ({} rejected)", result.candidates, result.rejected)});
  table.add({"time", format_seconds(result.seconds) + " (measured)"});
  if (result.queries > 0) {
    table.add({"a real signer",
               format_seconds(result.signer_seconds) + " on one core, to sign every query in full (extrapolated)"});
  }
  if (result.status == Status::running) {
    table.add({"workers", fmt::format("{} ({} threads)", result.workers, result.threads)});
    table.add({"rate", fmt::format("{} {}", format_rate(result.rate), result.phase == "search" ? "tries" : "queries")});
    if (result.rate > 0) table.add({"time left", format_seconds(result.seconds_left) + " (predicted)"});
  }
  for (const Forgery& forgery : std::span(result.forgeries).first(std::min(most_shown, result.forgeries.size()))) {
    table.add(
        {"forgery",
         fmt::format("\"{}\": {}... ({} bytes), verified and judged FORGED", printable(as_text(forgery.message), 40),
                     to_hex(ByteView(forgery.signature).first(std::min<std::size_t>(8, forgery.signature.size()))),
                     forgery.signature.size())});
  }
  if (result.forgeries.size() > most_shown)
    table.add({"", fmt::format("and {} more", result.forgeries.size() - most_shown)});
  return table;
}

Exit exit_for(Status status) {
  if (status == Status::interrupted) return Exit::interrupted;
  return status == Status::exhausted ? Exit::no : Exit::yes;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("+-_./:,=").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char letter : printable(text, 4096))
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

void CampaignProgress::update(const CampaignResult& result) {
  if (result.phase.empty()) return;
  const bool is_searching = result.phase == "search";
  if (std::exchange(phase_, result.phase) != result.phase) bar_.emplace(is_searching ? "tries" : "queries");
  const auto done = static_cast<double>(is_searching ? result.offline_trials : result.queries);
  bar_->update(done, is_searching ? done + result.seconds_left * result.rate : result.predicted_queries,
               fmt::format("{} collisions, {} threads", counted(result.collisions), result.threads));
}

}  // namespace forsmith::cli
