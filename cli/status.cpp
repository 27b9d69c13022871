#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/folder.hpp"
#include "cli/frame/campaign_output.hpp"

namespace forsmith::cli {
namespace {

class StatusCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("--dir DIR", folder_, "The campaign's folder").excludes("--redis");
    options.add("--redis URL", redis_, "The campaign's Redis").needs("--campaign");
    options.add("--campaign NAME", name_, "Its name there").needs("--redis");
    options.flag("--delete", delete_, "Delete the campaign from that Redis").needs("--campaign");
  }

  Exit run(const Invocation& invocation) override {
    if (delete_) {
      const CampaignAddress address{parse_redis_url(redis_.value()), name_};
      if (!delete_campaign(address)) throw InputError(fmt::format("there is no {}", CampaignStore(address).name()));
      invocation.print({{"campaign", name_}, {"status", "deleted"}});
      return Exit::yes;
    }
    // Only the forgeries that are shown are read and verified, so the text is quick for any number of targets.
    const CampaignResult result = read(invocation.json ? all_forgeries : most_forgeries_shown);
    print_result(invocation, result, result_table(result, result.forged_targets).text());
    return Exit::yes;
  }

 private:
  [[nodiscard]] CampaignResult read(std::size_t most_forgeries) const {
    if (redis_) return campaign_status({parse_redis_url(*redis_), name_}, most_forgeries);
    if (!folder_) throw InputError("name a campaign with --dir, or with --redis and --campaign");
    std::optional<CampaignResult> result = CampaignFolder(*folder_).result(most_forgeries);
    if (!result) throw InputError(fmt::format("there is no campaign in {}", quoted_path(*folder_)));
    return std::move(*result);
  }

  std::optional<std::filesystem::path> folder_;
  std::optional<std::string> redis_;
  std::string name_;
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
