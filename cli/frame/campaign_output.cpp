#include "cli/frame/campaign_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/frame/wording.hpp"
#include "support/quantity.hpp"
#include "support/shell.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

std::string counted(std::uint64_t count) { return format_count(static_cast<double>(count)); }

std::string against_prediction(std::uint64_t made, std::uint64_t needed, double predicted, bool is_over) {
  const std::string overshoot = is_over && needed < made ? fmt::format("{} needed, ", counted(needed)) : "";
  return fmt::format("{} ({}{} predicted)", counted(made), overshoot, format_count(predicted));
}

std::string unit_of_phase(const std::string& phase) {
  if (phase == "keygen") return "seconds of making the key";
  if (phase == "assemble") return "forgeries";
  return phase == "search" ? "tries" : "queries";
}

std::string changed_plan_text(const CampaignResult& result) {
  const bool is_slow = result.query_cost_ratio > 1;
  return fmt::format("a query takes about {:.0f} times {} than modelled, so the plan is now {} queries and {} tries",
                     is_slow ? result.query_cost_ratio : 1 / result.query_cost_ratio, is_slow ? "longer" : "less time",
                     format_count(result.predicted_queries), format_count(result.predicted_trials));
}

}  // namespace

std::string stop_text(const StopReason& reason) { return with_option_names(describe_stop(reason)); }

std::vector<std::string> full_signing_row(double seconds) {
  return {"signing in full",
          format_seconds(seconds) + " for every query, by Forsmith's signer on one core (extrapolated)"};
}

void print_result(const Invocation& invocation, const CampaignResult& result, std::string_view text,
                  const Json& more_fields) {
  if (!invocation.json) {
    print_text(text);
    return;
  }
  Json summary = summary_json(result);
  summary["reason"] = with_option_names(result.reason);
  summary.update(more_fields);
  write_result_json(std::move(summary), result.forgeries, -1, print_text);
}

Table result_table(const CampaignResult& result, std::uint64_t forgeries) {
  const bool is_over = result.status == Status::forged;
  Table table;
  table.add({"scheme", result.scheme})
      .add({"attack", result.attack})
      .add({"campaign", printable(result.campaign, 200)});
  if (!result.flaw.empty()) table.add({"signer's flaw", printable(result.flaw, 200)});
  table.add({"status", fmt::format("{}{}{}", status_name(result.status), result.reason.empty() ? "" : ": ",
                                   with_option_names(result.reason))});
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
  if (result.queries > 0) table.add(full_signing_row(result.signer_seconds));
  if (result.query_cost_ratio != 1) table.add({"note", changed_plan_text(result)});
  if (result.status == Status::running) {
    table.add({"workers", fmt::format("{} ({} threads)", result.workers, result.threads)});
    table.add({"rate", fmt::format("{} {}", format_rate(result.rate), unit_of_phase(result.phase))});
    if (result.rate > 0) table.add({"time left", format_seconds(result.seconds_left) + " (predicted)"});
  }
  for (const Forgery& forgery :
       std::span(result.forgeries).first(std::min(most_forgeries_shown, result.forgeries.size()))) {
    table.add(
        {"forgery",
         fmt::format("\"{}\": {}... ({} bytes), verified and judged FORGED", printable(as_text(forgery.message), 40),
                     to_hex(ByteView(forgery.signature).first(std::min<std::size_t>(8, forgery.signature.size()))),
                     forgery.signature.size())});
  }
  const std::size_t shown = std::min(most_forgeries_shown, result.forgeries.size());
  if (forgeries > shown) {
    table.add({shown == 0 ? "forgeries" : "",
               fmt::format("{}{}", shown == 0 ? counted(forgeries) : fmt::format("and {} more", forgeries - shown),
                           forgeries > result.forgeries.size() ? " on record, not verified again here" : "")});
  }
  return table;
}

Exit exit_for(Status status) {
  if (status == Status::interrupted) return Exit::interrupted;
  return status == Status::exhausted ? Exit::no : Exit::yes;
}

std::string printable_word(std::string_view text) { return shell_word(printable(text, 4096)); }

void CampaignProgress::update(const CampaignResult& result) {
  if (result.phase.empty()) return;
  if (std::exchange(query_cost_ratio_, result.query_cost_ratio) != result.query_cost_ratio &&
      result.query_cost_ratio != 1) {
    print_note(changed_plan_text(result));
  }
  if (std::exchange(phase_, result.phase) != result.phase) bar_.emplace(unit_of_phase(phase_));
  if (phase_ == "keygen") {
    bar_->update(result.seconds, result.seconds + result.seconds_left);
  } else if (phase_ == "assemble") {
    bar_->update(static_cast<double>(result.forged_targets), static_cast<double>(result.candidates));
  } else {
    const bool is_searching = phase_ == "search";
    const auto done = static_cast<double>(is_searching ? result.offline_trials : result.queries);
    bar_->update(done, is_searching ? done + result.seconds_left * result.rate : result.predicted_queries,
                 fmt::format("{} collisions, {} threads", counted(result.collisions), result.threads));
  }
}

}  // namespace forsmith::cli
