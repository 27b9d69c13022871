#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "attack/campaign/result.hpp"

namespace forsmith {

/// One line of `records.jsonl`: a flat JSON object of texts and numbers. docs/formats.md lists the fields.
class RunRecord {
 public:
  RunRecord& set(const std::string& field, std::string_view text);
  RunRecord& set(const std::string& field, double figure);
  /// Every field of a campaign that says what it cost.
  RunRecord& set_campaign(const CampaignResult& result);

  [[nodiscard]] bool has(std::string_view field) const { return texts_.contains(field) || figures_.contains(field); }
  /// Empty, or zero, if the record lacks the field. A record that was parsed has every field that its kind requires.
  [[nodiscard]] std::string text(std::string_view field) const;
  [[nodiscard]] double figure(std::string_view field) const;

  [[nodiscard]] std::string line() const;
  /// Throws EnvironmentError, naming `place`, if the line is damaged, incomplete or of a newer format.
  [[nodiscard]] static RunRecord parse(std::string_view line, std::string_view place);

 private:
  std::map<std::string, std::string, std::less<>> texts_;
  std::map<std::string, double, std::less<>> figures_;
};

/// A last line that a crash cut short is left out. `whole_bytes` becomes the length without it.
[[nodiscard]] std::vector<RunRecord> read_run_records(const std::filesystem::path& file,
                                                      std::size_t* whole_bytes = nullptr);

}  // namespace forsmith
