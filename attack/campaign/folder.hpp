#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "attack/campaign/definition.hpp"
#include "attack/campaign/result.hpp"

namespace forsmith {

/// What a folder remembers, so that the same command finds the same campaign.
struct FolderEntry {
  /// Its oracles are listed only if they are not private. Redis alone has the label and the watched bits.
  Definition definition{};
  std::string campaign{};
  std::string member{};
  /// The URL of a user's Redis, without its password. Empty for a private one.
  std::string redis{};
};

/// A campaign's folder: its entry, its latest result, its forgeries as files, and its private servers' data.
class CampaignFolder {
 public:
  explicit CampaignFolder(std::filesystem::path path) : path_(std::move(path)) {}

  /// Under `campaigns/`. `campaign` may be empty.
  [[nodiscard]] static std::filesystem::path default_path(const Definition& definition, std::string_view campaign);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path public_key_path() const { return path_ / "public.key"; }
  /// Without an extension. Targets count from 0, and their files from 1.
  [[nodiscard]] std::filesystem::path forgery_stem(std::size_t target) const;

  /// Creates the folder, and holds it. Throws InputError if another run does.
  void lock();

  [[nodiscard]] std::optional<FolderEntry> entry() const;
  void save(const FolderEntry& entry) const;

  /// With all the forgeries. A run that died is `interrupted`.
  [[nodiscard]] std::optional<CampaignResult> result() const;
  void save(const CampaignResult& result) const;
  /// Writes the files that are missing or cut short. `targets` are the entry's.
  void save_forgeries(const CampaignResult& result, const std::vector<Bytes>& targets) const;

 private:
  std::filesystem::path path_;
  FileDescriptor lock_;
};

/// Letters, digits and hyphens that stand for a scheme and an attack, such as `slh-dsa-shake-128f-h12-d3-grind`.
[[nodiscard]] std::string campaign_slug(const Definition& definition);

}  // namespace forsmith
