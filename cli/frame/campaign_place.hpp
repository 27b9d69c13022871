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
  /// Where its records are. That holds for as long as this object lives, which may keep a private Redis running.
  [[nodiscard]] CampaignAddress open();

 private:
  std::optional<StoredCampaign> stored_;
};

}  // namespace forsmith::cli
