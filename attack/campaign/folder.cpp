#include "attack/campaign/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "support/file_lock.hpp"

namespace forsmith {
namespace {

std::string file_name_for(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    if (letter != '=') name += std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '+' ? letter : '-';
  }
  return name;
}

std::optional<std::string> text_if_present(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return std::nullopt;
  return read_text_file(path, largest_stored_json);
}

/// Syncing thousands of files would take longer than forging them. `result.json` is synced, and one that a crash cut
/// short is written again from it.
void write_copy(const std::filesystem::path& path, ByteView content) {
  std::error_code error;
  if (std::filesystem::file_size(path, error) == content.size()) return;
  const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_file_error("write", path);
  write_all(file, content, path);
}

}  // namespace

std::string campaign_slug(const Definition& definition) {
  std::string spec = shortest_spec(*make_scheme(definition.scheme));
  constexpr std::string_view needless = "mitigation=";
  if (const std::size_t at = spec.find(needless); at != std::string::npos) spec.erase(at, needless.size());
  return file_name_for(spec + '-' + definition.attack);
}

std::filesystem::path CampaignFolder::default_path(const Definition& definition, std::string_view campaign) {
  constexpr std::size_t longest_suffix = 100;
  const std::string suffix = campaign.empty() ? "" : '-' + file_name_for(campaign).substr(0, longest_suffix);
  return std::filesystem::path("campaigns") / (campaign_slug(definition) + suffix);
}

std::filesystem::path CampaignFolder::forgery_stem(std::size_t target) const {
  return path_ / "forgeries" / std::to_string(target + 1);
}

void CampaignFolder::lock() {
  make_folder(path_);
  lock_ = lock_file(path_ / "lock", std::chrono::milliseconds(500));
  if (!lock_)
    throw InputError(
        fmt::format("another forge is running in {}; 'status --dir' shows its progress", quoted_path(path_)));
}

std::optional<FolderEntry> CampaignFolder::entry() const {
  const std::filesystem::path file = path_ / "campaign.json";
  const std::optional<std::string> text = text_if_present(file);
  if (!text) return std::nullopt;
  const Json json = parse_stored_json(*text, quoted_path(file), campaign_format, {});
  Definition definition = parse_definition(*text, quoted_path(file));
  return reading_stored(quoted_path(file), [&] {
    return FolderEntry{std::move(definition), json.at("campaign"), json.at("member"), json.at("redis")};
  });
}

void CampaignFolder::save(const FolderEntry& entry) const {
  write_file(public_key_path(), entry.definition.oracle.public_key);
  Json json = to_json_object(entry.definition);
  json.update({{"campaign", entry.campaign}, {"member", entry.member}, {"redis", entry.redis}});
  write_stored_json(path_ / "campaign.json", json);
}

std::optional<CampaignResult> CampaignFolder::result() const {
  // In this order, a run that ends meanwhile is never taken for dead.
  const bool is_running = !lock_ && is_locked(path_ / "lock");
  const std::filesystem::path file = path_ / "result.json";
  const std::optional<std::string> text = text_if_present(file);
  if (!text) return std::nullopt;
  CampaignResult result = parse_result(*text, quoted_path(file));
  if (result.status == Status::running && !is_running) result.end_as(Status::interrupted);
  return result;
}

void CampaignFolder::save(const CampaignResult& result) const {
  write_stored_json(path_ / "result.json", to_json_object(result));
}

void CampaignFolder::save_forgeries(const CampaignResult& result, const std::vector<Bytes>& targets) const {
  std::map<Bytes, const Bytes*> signatures;
  for (const Forgery& forgery : result.forgeries) signatures[forgery.message] = &forgery.signature;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    const auto found = signatures.find(targets[target]);
    if (found == signatures.end()) continue;
    make_folder(forgery_stem(target).parent_path());
    write_copy(forgery_stem(target) += ".message", found->first);
    write_copy(forgery_stem(target) += ".signature", *found->second);
  }
}

}  // namespace forsmith
