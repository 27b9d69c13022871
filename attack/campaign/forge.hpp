#pragma once

#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/folder.hpp"
#include "attack/campaign/prediction.hpp"

namespace forsmith {

class CampaignServers;

/// A campaign with a folder, and with private servers where the request names none.
class Forge {
 public:
  /// Checks the request and predicts its cost. It changes nothing, and asks an oracle only what it is.
  explicit Forge(ForgeRequest request);

  [[nodiscard]] const Definition& definition() const { return wanted_; }
  [[nodiscard]] const CampaignFolder& folder() const { return folder_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }
  /// False if the scheme or the oracle resists the attack, which can then be run only to show that.
  [[nodiscard]] bool can_forge() const;
  /// Why the campaign is expected to end without its forgeries, under its limits and the oracle's budget, if it is.
  [[nodiscard]] StopReason expected_stop() const;
  /// The result of a dry run.
  [[nodiscard]] CampaignResult plan() const;

  /// Starts the campaign, resumes it, or returns its finished result. Every forgery in the result was verified in
  /// this call, and is in the folder.
  [[nodiscard]] CampaignResult run();

 private:
  void ask_oracles(const std::optional<FolderEntry>& entry);
  void choose_scheme_and_attack(const std::optional<FolderEntry>& entry);
  void choose_targets(const std::optional<FolderEntry>& entry);
  void read_public_key();
  void refuse_endless_run() const;
  /// The price of a forgery from the capture, if that is out of reach.
  [[nodiscard]] StopReason stop_for_capture() const;
  /// Throws InputError if the folder holds a different campaign.
  [[nodiscard]] FolderEntry continued(FolderEntry entry) const;
  /// Nothing if the folder has no result, or one that cannot be trusted.
  [[nodiscard]] std::optional<CampaignResult> stored_result() const;
  void check_users_redis() const;
  [[nodiscard]] CampaignResult start();
  [[nodiscard]] CampaignResult resume(const FolderEntry& stored);
  [[nodiscard]] CampaignResult lead(FolderEntry entry, CampaignResult earlier);
  /// Nothing if the limit on time comes first.
  [[nodiscard]] std::optional<OracleTerms> await_key(CampaignServers& servers, const CampaignResult& earlier) const;

  ForgeRequest request_;
  Definition wanted_;
  CampaignFolder folder_{{}};
  Prediction prediction_;
  /// Why the oracle could not be asked. That matters only if the campaign is unfinished.
  std::exception_ptr oracle_failure_;
  /// The sum of the budgets of the oracle's replicas, if each has one.
  std::optional<std::uint64_t> budget_;
};

/// Runs a campaign in one call: `Forge(request).run()`.
[[nodiscard]] CampaignResult forge(ForgeRequest request);

}  // namespace forsmith
