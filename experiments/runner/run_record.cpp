#include "experiments/runner/run_record.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/runner/record_fields.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr unsigned newest_record_format = 2;

/// Six digits are far more than a measurement has, and keep the files short.
Json compact_figure(double figure) {
  if (figure == std::floor(figure) && std::abs(figure) < 0x1p63) return static_cast<std::int64_t>(figure);
  return std::stod(fmt::format("{:.6g}", figure));
}

}  // namespace

RunRecord& RunRecord::set(const std::string& field, std::string_view text) {
  if (!text.empty()) texts_[field] = text;
  return *this;
}

RunRecord& RunRecord::set(const std::string& field, double figure) {
  if (std::isfinite(figure)) figures_[field] = figure;
  return *this;
}

RunRecord& RunRecord::set_campaign(const CampaignResult& result) {
  const Json json = to_json_object(result);
  for (const char* const field : {"scheme", "attack", "status", "reason"})
    set(field, json.at(field).get<std::string>());
  for (const char* const field :
       {"targets", "queries", "queries_needed", "predicted_queries", "offline_trials", "trials_needed",
        "predicted_trials", "candidates", "seconds", "signer_seconds", "threads"}) {
    set(field, json.at(field).get<double>());
  }
  return set("accepted", static_cast<double>(result.forgeries.size()));
}

std::string RunRecord::text(std::string_view field) const {
  const auto found = texts_.find(field);
  return found == texts_.end() ? "" : found->second;
}

double RunRecord::figure(std::string_view field) const {
  const auto found = figures_.find(field);
  return found == figures_.end() ? 0 : found->second;
}

std::string RunRecord::line() const {
  // A reader of format 1 would take a flawed signer for a sound one. It reads every other record rightly.
  Json json = {{"format", has("flaw") || text("kind") == "tries" ? 2 : 1}};
  for (const auto& [field, text] : texts_) json[field] = text;
  for (const auto& [field, figure] : figures_) json[field] = compact_figure(figure);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

RunRecord RunRecord::parse(std::string_view line, std::string_view place) {
  const Json json = parse_stored_json(line, place, newest_record_format, {});
  RunRecord record;
  for (const auto& [field, value] : json.items()) {
    if (value.is_string()) record.set(field, value.get<std::string>());
    if (value.is_number() && field != "format") record.set(field, value.get<double>());
  }
  reading_stored(place, [&] { require_complete(record); });
  return record;
}

std::vector<RunRecord> read_run_records(const std::filesystem::path& file, std::size_t* whole_bytes) {
  const Bytes content = read_file(file, largest_stored_json);
  std::string_view whole = as_text(content);
  const std::string_view last = whole.substr(whole.rfind('\n') + 1);
  if (last.starts_with('{') && !last.ends_with('}') && !Json::accept(last)) whole.remove_suffix(last.size());
  if (whole_bytes != nullptr) *whole_bytes = whole.size();

  const std::string text = decode_text(as_bytes(whole));
  std::vector<RunRecord> records;
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!trimmed(line).empty())
      records.push_back(RunRecord::parse(line, fmt::format("line {} of {}", number, quoted_path(file))));
  }
  return records;
}

}  // namespace forsmith
