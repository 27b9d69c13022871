#include "experiments/report/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "attack/registry.hpp"
#include "attack/splice/splice.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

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
      .set("kind", "forgery")
      .set("experiment", "forge");
  for (const auto& [name, value] : scheme->parameters()) record.set(name, static_cast<double>(value));
  return record;
}

}  // namespace

std::vector<double> Group::all(std::string_view field) const {
  std::vector<double> figures;
  for (const RunRecord* const run : runs) figures.push_back(run->figure(field));
  return figures;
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
  return results;
}

Results Results::measure_briefly(Runner& runner) {
  Results results;
  for (std::uint8_t repetition = 1; repetition <= 3; ++repetition) {
    for (const char* const set : {"slh-dsa-shake-128f", "slh-dsa-sha2-128f"}) {
      for (const auto& [attack, h] : {std::pair{"splice", 9}, {"splice", 12}, {"grind", 12}, {"grind", 15}}) {
        const LabCampaign trial{make_scheme(fmt::format("{}:h={}", set, h))->name(), attack, 1, {repetition}};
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
    const std::string key = fmt::format("{} {} {} {} {} {} {}", record.text("scheme"), record.text("attack"),
                                        record.text("mitigation"), record.figure("targets"), record.text("processor"),
                                        record.text("backend"), record.figure("threads"));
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
  std::vector<Group> found = groups([](const RunRecord& record) {
    const std::string attack = record.text("attack");
    return record.text("kind") == "forgery" && record.text("status") == "forged" &&
           (attack == "splice" || attack == "grind");
  });
  std::erase_if(found, [](const Group& group) {
    return splice_attack.prospect(*make_scheme(group.text("scheme"))) != Applicability::forges;
  });
  std::ranges::stable_sort(found, {}, [](const Group& group) {
    return std::tuple(set_name_of(group.text("scheme")), group.text("attack"), group.figure("h"),
                      group.figure("targets"));
  });
  return found;
}

std::vector<Calibration> Results::calibrations() const {
  const auto merit = [](const Group& group) {
    return std::tuple(group.size() > 1, group.text("attack") == "grind", group.mean("seconds").centre);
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
  sphincs_plus::Parameters set = sphincs_plus::parse_parameters(SchemeSpec(spec)).value();
  set.h = h;
  set.d = nearest_layer_count(h, 3);
  return find_attack(attack).model(*make_scheme(set.name()), {})->forecast(1);
}

}  // namespace forsmith::report
