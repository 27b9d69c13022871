#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "attack/campaign/stored_campaign.hpp"
#include "cli/frame/options.hpp"

namespace forsmith::cli {

/// The options that name a stored campaign: its folder, or its Redis and its name there.
struct CampaignPlace {
  std::optional<std::filesystem::path> folder;
  std::optional<std::string> redis;
  std::string name;

  void declare(Options& options);
  /// Throws InputError if neither was given.
  void require() const;
  /// The address of the campaign's records. It is valid only while this object lives, since a folder may be served by
  /// a private Redis that this object runs.
  [[nodiscard]] CampaignAddress open();

 private:
  std::optional<StoredCampaign> stored_;
};

}  // namespace forsmith::cli
