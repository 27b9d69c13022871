#include "experiments/report/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "attack/registry.hpp"
#include "attack/splice/splice.hpp"
#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

/// The flaw of the signer that a campaign attacked, or empty for a sound signer. A result names a flaw only if the user
/// gave one. Where it names none but its attack needs one, the signer must still not count as sound.
std::string flaw_attacked(const CampaignResult& result) {
  if (!result.flaw.empty()) return result.flaw;
  const auto needs_flaw = [&](const AttackKind* kind) { return kind->name == result.attack && kind->exploits; };
  return std::ranges::any_of(attack_kinds(), needs_flaw) ? "not recorded" : "";
}

/// Reads the JSON result of one `forge`, and verifies its forgeries again.
RunRecord record_of_kept_campaign(const std::filesystem::path& file) {
  const CampaignResult result = parse_result(read_text_file(file, largest_stored_json), quoted_path(file));
  const auto scheme = make_scheme(result.scheme);
  for (const Forgery& forgery : result.forgeries) {
    if (!scheme->verify(result.public_key, forgery.message, forgery.signature))
      throw_damaged(quoted_path(file), "a forgery in it does not verify");
  }
  RunRecord record;
  record.set_campaign(result)
      .set("id", to_hex(result.public_key) + result.attack)
      .set("flaw", flaw_attacked(result))
      .set("kind", "forgery")
      .set("experiment", "forge");
  return record;
}

/// The spec decides a scheme's parameters, whatever copies of them a record holds.
void take_parameters_from_specs(std::vector<RunRecord>& records) {
  std::map<std::string, std::vector<Scheme::Parameter>> known;
  for (RunRecord& record : records) {
    const auto [entry, is_new] = known.try_emplace(record.text("scheme"));
    if (is_new) entry->second = make_scheme(entry->first)->parameters();
    for (const auto& [name, value] : entry->second) record.set(name, static_cast<double>(value));
  }
}

bool is_offline(const RunRecord& record) {
  return record.has("predicted_queries") && record.figure("predicted_queries") == 0 && record.figure("queries") == 0 &&
         !record.has("flaw");
}

bool has_forged_from_signatures(const RunRecord& record) {
  return record.text("kind") == "forgery" && record.text("status") == "forged" && !is_offline(record);
}

bool is_in_papers_setting(const Group& group) {
  return !group.has("flaw") && splice_attack.prospect(*make_scheme(group.text("scheme"))) == Applicability::forges;
}

}  // namespace

std::vector<double> Group::all(std::string_view field) const {
  std::vector<double> figures;
  for (const RunRecord* const run : runs) figures.push_back(run->figure(field));
  return figures;
}

bool Group::has(std::string_view field) const {
  return std::ranges::all_of(runs, [&](const RunRecord* run) { return run->has(field); });
}

double Group::total(std::string_view field) const {
  const std::vector<double> figures = all(field);
  return std::accumulate(figures.begin(), figures.end(), 0.0);
}

Results Results::read(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::recursive_directory_iterator entries(folder, error);
  if (error) throw InputError(fmt::format("cannot read the folder {}: {}", quoted_path(folder), error.message()));
  Results results;
  for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(entries), end(entries))) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".jsonl") std::ranges::move(read_run_records(file), std::back_inserter(results.records_));
    if (extension == ".json" && file.parent_path().filename() == "forgeries")
      results.records_.push_back(record_of_kept_campaign(file));
  }
  // A copied file must not narrow the intervals.
  std::set<std::string> seen;
  std::erase_if(results.records_, [&](const RunRecord& record) {
    return !seen.insert(record.text("id") + record.text("processor") + record.text("backend")).second;
  });
  if (results.records_.empty())
    throw InputError(fmt::format("there are no records in {}; 'forsmith experiment' writes them", quoted_path(folder)));
  take_parameters_from_specs(results.records_);
  return results;
}

Results Results::measure_briefly(Runner& runner) {
  Results results;
  for (std::uint8_t repetition = 1; repetition <= 3; ++repetition) {
    for (const char* const set : {"slh-dsa-shake-128f", "slh-dsa-sha2-128f"}) {
      // The paper's attack, and the cheapest, each at heights that take a fraction of a second.
      const std::string_view papers = splice_attack.name;
      const std::string_view cheapest = cheapest_attack(*make_scheme(set), false).name;
      for (const auto& [attack, h] : {std::pair{papers, 9}, {papers, 12}, {cheapest, 12}, {cheapest, 15}}) {
        const LabCampaign trial{
            make_scheme(fmt::format("{}:h={}", set, h))->name(), std::string(attack), 1, {repetition}};
        results.records_.push_back(
            runner.run({.grid = "brief", .trial = trial, .repetition = repetition}).set("experiment", "report"));
      }
    }
  }
  return results;
}

std::vector<Group> Results::groups(const std::function<bool(const RunRecord&)>& keep) const {
  std::vector<Group> all;
  std::map<std::string, std::size_t> places;
  for (const RunRecord& record : records_) {
    if (!keep(record)) continue;
    std::string key = fmt::format("{} {} {}", record.figure("targets"), record.figure("threads"),
                                  record.text("kind") == "tries" ? record.figure("queries") : 0);
    for (const char* const field : {"kind", "scheme", "attack", "flaw", "mitigation", "processor", "backend"})
      key += '\n' + record.text(field);
    const auto [place, is_new] = places.try_emplace(key, all.size());
    if (is_new) all.emplace_back();
    all[place->second].runs.push_back(&record);
  }
  return all;
}

std::vector<Group> Results::of_kind(std::string_view kind) const {
  return groups([&](const RunRecord& record) { return record.text("kind") == kind; });
}

std::vector<Group> Results::fors_forgeries() const {
  std::vector<Group> found = groups(has_forged_from_signatures);
  std::erase_if(found, std::not_fn(is_in_papers_setting));
  std::ranges::stable_sort(found, {}, [](const Group& group) {
    return std::tuple(set_name_of(group.text("scheme")), group.text("attack"), group.figure("h"),
                      group.figure("targets"));
  });
  return found;
}

std::vector<Group> Results::other_forgeries() const {
  std::vector<Group> found = groups(has_forged_from_signatures);
  std::erase_if(found, is_in_papers_setting);
  return found;
}

std::vector<Group> Results::offline_campaigns() const {
  return groups([](const RunRecord& record) { return record.text("kind") == "forgery" && is_offline(record); });
}

std::vector<Calibration> Results::calibrations() const {
  const auto merit = [](const Group& group) {
    const bool is_cheapest = group.text("attack") == cheapest_attack(*make_scheme(group.text("scheme")), false).name;
    return std::tuple(group.size() > 1, is_cheapest, group.mean("seconds").centre);
  };
  std::map<std::string, Group, std::greater<>> best;
  for (const Group& group : fors_forgeries()) {
    Group& held = best.try_emplace(set_name_of(group.text("scheme")), group).first->second;
    if (merit(group) > merit(held)) held = group;
  }
  std::vector<Calibration> calibrations;
  for (const auto& [set, group] : best) {
    const auto scheme = make_scheme(group.text("scheme"));
    const AttackSetting setting{.targets = static_cast<std::size_t>(std::max(1.0, group.figure("targets")))};
    const Forecast forecast = find_attack(group.text("attack")).model(*scheme, setting)->forecast(1);
    const double hashes =
        forecast.cost_of(group.mean("queries").centre, group.mean("offline_trials").centre) * forecast.try_hashes;
    const double threads = std::max(1.0, group.figure("threads"));
    calibrations.push_back({set, group.mean("seconds").centre * threads / hashes, threads});
  }
  return calibrations;
}

std::string short_name(const std::string& spec) { return shortest_spec(*make_scheme(spec)); }

std::string set_name_of(const std::string& spec) { return SchemeSpec(spec).name(); }

Forecast forecast_at_height(const std::string& spec, unsigned h, std::string_view attack) {
  const auto scheme =
      make_scheme(spec_with(spec, {{"h", std::to_string(h)}, {"d", std::to_string(nearest_layer_count(h, 3))}}));
  return (attack.empty() ? cheapest_attack(*scheme, false) : find_attack(attack)).model(*scheme, {})->forecast(1);
}

}  // namespace forsmith::report
