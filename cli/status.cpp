#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/explanation.hpp"
#include "attack/campaign/folder.hpp"
#include "cli/frame/campaign_output.hpp"
#include "cli/frame/campaign_place.hpp"
#include "cli/frame/disclosure_json.hpp"
#include "experiments/report/explained_forgery.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

class StatusCommand final : public Command {
 public:
  void declare(Options& options) override {
    place_.declare(options);
    options.flag("--collisions", lists_collisions_, "List the queries that showed something of use to the attack");
    options.add("--limit N", most_collisions_, parse_count, "List at most this many (default: 1000)")
        .needs("--collisions");
    options.flag("--delete", delete_, "Delete the campaign from that Redis")
        .needs("--campaign")
        .excludes("--collisions");
  }

  Exit run(const Invocation& invocation) override {
    place_.require();
    if (delete_) {
      const CampaignAddress address = place_.open();
      if (!delete_campaign(address)) throw InputError(fmt::format("there is no {}", CampaignStore(address).name()));
      invocation.print({{"campaign", place_.name}, {"status", "deleted"}});
      return Exit::yes;
    }
    // Only the forgeries that are shown are read and verified, so the text is quick for any number of targets.
    const CampaignResult result = read(invocation.json ? all_forgeries : most_forgeries_shown);
    std::string text = result_table(result, result.forged_targets).text();
    Json more = Json::object();
    if (lists_collisions_) {
      const CollisionList list = list_collisions(place_.open(), most_collisions_, invocation.backend);
      text += '\n' + collisions_text(list);
      more = collisions_json(list);
    }
    print_result(invocation, result, text, more);
    return Exit::yes;
  }

 private:
  [[nodiscard]] CampaignResult read(std::size_t most_forgeries) {
    if (!place_.folder) return campaign_status(place_.open(), most_forgeries);
    std::optional<CampaignResult> result = CampaignFolder(*place_.folder).result(most_forgeries);
    if (!result) throw InputError(fmt::format("there is no campaign in {}", quoted_path(*place_.folder)));
    return std::move(*result);
  }

  static std::string collisions_text(const CollisionList& list) {
    if (list.total == 0) return "No collision is recorded.\n";
    const bool has_chains = !list.first.empty() && list.first.front().shown.kind == Disclosure::Kind::chains;
    Table table({"query", "message (hex)", "key", has_chains ? "chain:step" : "tree:leaf"});
    for (const auto& [shown, message] : list.first) {
      std::vector<std::string> values;
      for (const Disclosure::Value& value : shown.values)
        values.push_back(fmt::format("{}:{}", value.row, value.position));
      table.add({std::to_string(shown.query), message ? to_hex(*message) : "in the capture", report::key_name(shown),
                 join(values, " ")});
    }
    const std::uint64_t rest = list.total - list.first.size();
    return table.text() + (rest == 0 ? "" : fmt::format("and {} more; raise --limit to see them\n", rest));
  }

  static Json collisions_json(const CollisionList& list) {
    Json all = Json::array();
    for (const auto& [shown, message] : list.first) {
      Json one = {{"query", shown.query}, {"message", hex_or_null(message)}};
      one.update(disclosed_key_json(shown));
      one["values"] = Json::array();
      for (const Disclosure::Value& value : shown.values)
        one["values"].push_back(disclosed_value_json(shown.kind, value));
      all.push_back(std::move(one));
    }
    return {{"colliding_queries", list.total}, {"collision_list", std::move(all)}};
  }

  CampaignPlace place_;
  bool lists_collisions_ = false;
  std::size_t most_collisions_ = 1000;
  bool delete_ = false;
};

const Registration<StatusCommand> status_command({
    .name = "status",
    .summary = "Show how a campaign stands",
    .example = "forsmith forge slh-dsa-shake-128f:h=9 --dir demo\n"
               "forsmith status --dir demo",
});

}  // namespace
}  // namespace forsmith::cli
