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
  }

  Exit run(const Invocation& invocation) override {
    const CampaignResult result = read();
    invocation.print(to_json_object(result), result_table(result).text());
    return Exit::yes;
  }

 private:
  [[nodiscard]] CampaignResult read() const {
    if (redis_) return campaign_status({parse_redis_url(*redis_), name_});
    if (!folder_) throw InputError("name a campaign with --dir, or with --redis and --campaign");
    std::optional<CampaignResult> result = CampaignFolder(*folder_).result();
    if (!result) throw InputError(fmt::format("there is no campaign in {}", quoted_path(*folder_)));
    return std::move(*result);
  }

  std::optional<std::filesystem::path> folder_;
  std::optional<std::string> redis_;
  std::string name_;
};

const Registration<StatusCommand> status_command({
    .name = "status",
    .summary = "Show how a campaign stands",
    .example = "forsmith forge slh-dsa-shake-128f:h=9 --dir demo\n"
               "forsmith status --dir demo",
});

}  // namespace
}  // namespace forsmith::cli
