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
  /// The campaign asks a caller's own sources or signer, which every run must be given again.
  bool has_own_sources = false;
};

/// A campaign's folder: its entry, its latest result, its forgeries as files, and its private servers' data.
class CampaignFolder {
 public:
  explicit CampaignFolder(std::filesystem::path path) : path_(std::move(path)) {}

  /// Under `campaigns/`. `campaign` may be empty.
  [[nodiscard]] static std::filesystem::path default_path(const Definition& definition, std::string_view campaign);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path public_key_path() const { return path_ / "public.key"; }
  /// Where the private oracle keeps its key and its ledger.
  [[nodiscard]] std::filesystem::path oracle_path() const { return path_ / "oracle"; }
  /// Without an extension. Targets count from 0, and their files from 1.
  [[nodiscard]] std::filesystem::path forgery_stem(std::size_t target) const;

  /// Creates the folder, and holds it. Throws InputError if another run does.
  void lock();
  /// Whether a run other than this object's holds the folder.
  [[nodiscard]] bool is_held_by_another() const;

  [[nodiscard]] std::optional<FolderEntry> entry() const;
  void save(const FolderEntry& entry) const;

  /// The latest result with its first `most_forgeries` forgeries, each verified now. A run that died is `interrupted`.
  /// Throws EnvironmentError if the result is damaged, is another campaign's, or lists a forgery that does not verify.
  [[nodiscard]] std::optional<CampaignResult> result(std::size_t most_forgeries = all_forgeries) const;
  void save(const CampaignResult& result) const;
  /// Makes the files of the public key and of each forgery hold the result's bytes, and reads them back to be sure.
  /// `targets` are the entry's.
  void save_forgeries(const CampaignResult& result, const std::vector<Bytes>& targets) const;

 private:
  std::filesystem::path path_;
  FileDescriptor lock_;
};

/// Letters, digits and hyphens that stand for a scheme and an attack, such as `slh-dsa-shake-128f-h12-d3-grind`.
[[nodiscard]] std::string campaign_slug(const Definition& definition);

}  // namespace forsmith
