#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost_model.hpp"
#include "experiments/report/statistics.hpp"
#include "experiments/runner/runner.hpp"

namespace forsmith::report {

/// The runs that repeat one measurement.
struct Group {
  std::vector<const RunRecord*> runs;

  [[nodiscard]] std::string text(std::string_view field) const { return runs.front()->text(field); }
  [[nodiscard]] double figure(std::string_view field) const { return runs.front()->figure(field); }
  /// Whether every run has the field.
  [[nodiscard]] bool has(std::string_view field) const;
  /// Whether timings of the two can be compared.
  [[nodiscard]] bool shares_machine_with(const Group& other) const {
    return text("processor") == other.text("processor");
  }
  [[nodiscard]] double size() const { return static_cast<double>(runs.size()); }
  [[nodiscard]] std::vector<double> all(std::string_view field) const;
  [[nodiscard]] Interval mean(std::string_view field) const { return mean_interval(all(field)); }
  [[nodiscard]] double total(std::string_view field) const;
};

/// The seconds that one core took for each hash of the cost model, in a real campaign.
struct Calibration {
  /// A named set.
  std::string set;
  double hash_seconds = 0;
  double threads = 1;

  [[nodiscard]] double seconds(double hashes, double cores) const { return hashes * hash_seconds / cores; }
};

/// What a report is made from.
class Results {
 public:
  /// Reads every `.jsonl` below a folder, and the campaign results in any folder there named `forgeries`.
  [[nodiscard]] static Results read(const std::filesystem::path& folder);
  /// Forges a few small sets, for some seconds.
  [[nodiscard]] static Results measure_briefly(Runner& runner);

  [[nodiscard]] const std::vector<RunRecord>& records() const { return records_; }
  /// Groups that differ in what was run or in the machine, in the order of their first records.
  [[nodiscard]] std::vector<Group> groups(const std::function<bool(const RunRecord&)>& keep) const;
  [[nodiscard]] std::vector<Group> of_kind(std::string_view kind) const;
  /// Campaigns that forged against a sound signer of a scheme that the paper's attack breaks: unpatched SPHINCS+.
  [[nodiscard]] std::vector<Group> fors_forgeries() const;
  /// All other campaigns that forged from a signer's signatures.
  [[nodiscard]] std::vector<Group> other_forgeries() const;
  /// Campaigns whose attack needs no signature, whether they forged or not.
  [[nodiscard]] std::vector<Group> offline_campaigns() const;

  /// One for each named set of the `fors_forgeries`. It prefers campaigns that were repeated, then those of the
  /// cheapest attack, then the longest.
  [[nodiscard]] std::vector<Calibration> calibrations() const;

 private:
  std::vector<RunRecord> records_;
};

/// A spec without the values that its named set has anyway.
[[nodiscard]] std::string short_name(const std::string& spec);
/// The name before the colon.
[[nodiscard]] std::string set_name_of(const std::string& spec);
/// The cost of one forgery if the scheme's hypertree had height `h`. An empty `attack` means the cheapest.
[[nodiscard]] Forecast forecast_at_height(const std::string& spec, unsigned h, std::string_view attack = {});

}  // namespace forsmith::report
