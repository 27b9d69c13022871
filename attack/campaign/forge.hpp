#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/folder.hpp"
#include "attack/campaign/prediction.hpp"

namespace forsmith {

/// What `forsmith forge` is asked. Whatever is left out comes from the folder's campaign, the oracle or a default.
struct ForgeRequest {
  std::optional<std::string> scheme{};
  std::optional<std::string> attack{};
  std::vector<Bytes> targets{};
  std::optional<std::filesystem::path> folder{};
  /// Replicas of one key. Without any, a private oracle is started.
  std::vector<oracle::Endpoint> oracles{};
  /// Without one, a private Redis is started.
  std::optional<RedisAddress> redis{};
  std::optional<std::string> campaign{};
  std::optional<Bytes> seed{};
  bool whole_signatures = false;
  Limits limits{};
  Backend backend = Backend::fastest;
  /// The `forsmith` program, which serves as the private oracle.
  std::filesystem::path program = "forsmith";
  Supervision supervision{};
  std::function<void(const CampaignResult&)> progress{};
};

/// A campaign with a folder, and with private servers where the request names none.
class Forge {
 public:
  /// Checks the request and predicts its cost. It changes nothing, and asks an oracle only for INFO.
  explicit Forge(ForgeRequest request);

  [[nodiscard]] const Definition& definition() const { return wanted_; }
  [[nodiscard]] const CampaignFolder& folder() const { return folder_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }
  /// False if the scheme or the oracle resists the attack, which can then be run only to show that.
  [[nodiscard]] bool can_forge() const;
  /// The result of a dry run.
  [[nodiscard]] CampaignResult plan() const;

  /// Starts the campaign, resumes it, or returns its finished result.
  [[nodiscard]] CampaignResult run();

 private:
  void ask_oracles(const std::optional<FolderEntry>& entry);
  void choose_scheme_and_attack(const std::optional<FolderEntry>& entry);
  void choose_targets(const std::optional<FolderEntry>& entry);
  void refuse_endless_run() const;
  /// Throws InputError if the folder holds a different campaign.
  [[nodiscard]] FolderEntry continued(FolderEntry entry) const;
  [[nodiscard]] std::optional<CampaignResult> finished_result() const;
  [[nodiscard]] CampaignResult lead(FolderEntry entry);

  ForgeRequest request_;
  Definition wanted_;
  CampaignFolder folder_{{}};
  Prediction prediction_;
  /// Why the oracle could not be asked. That matters only if the campaign is unfinished.
  std::exception_ptr oracle_failure_;
};

}  // namespace forsmith
