#include "attack/campaign/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "attack/campaign/forgeries.hpp"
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

bool file_holds(const std::filesystem::path& path, ByteView content) {
  std::error_code error;
  return std::filesystem::file_size(path, error) == content.size() &&
         std::ranges::equal(read_file(path, content.size()), content);
}

FileDescriptor create_or_empty_file(const std::filesystem::path& path) {
  FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_file_error("write", path);
  return file;
}

/// Syncing thousands of files would take longer than forging them. `result.json` is synced, and a file that a crash
/// cut short is written again from it.
void write_copy(const std::filesystem::path& path, ByteView content) {
  if (file_holds(path, content)) return;
  write_all(create_or_empty_file(path), content, path);
  if (!file_holds(path, content)) {
    throw EnvironmentError(fmt::format("{} does not hold what was written to it", quoted_path(path)));
  }
}

CampaignResult read_result_file(const std::filesystem::path& file, std::size_t most_forgeries) {
  // A file small enough to have been through an editor may be in another encoding. A larger one is not read whole.
  constexpr std::size_t small = std::size_t{4} << 20U;
  if (std::filesystem::file_size(file) <= small) {
    std::istringstream text(read_text_file(file, largest_stored_json));
    return read_result(text, quoted_path(file), most_forgeries);
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw_file_error("read", file);
  return read_result(stream, quoted_path(file), most_forgeries);
}

/// Throws unless the result is that of the entry's campaign, and each forgery in it verifies.
void audit_stored_result(const CampaignResult& result, const std::optional<FolderEntry>& entry,
                         std::size_t most_forgeries) {
  std::set<Bytes> messages;
  for (const Forgery& forgery : result.forgeries) messages.insert(forgery.message);
  if (entry) {
    const Definition& definition = entry->definition;
    if (result.scheme != definition.scheme || result.attack != definition.attack ||
        result.public_key != definition.oracle.public_key || result.campaign != entry->campaign) {
      throw InputError("it is the result of another campaign");
    }
    if (!std::ranges::includes(std::set(definition.targets.begin(), definition.targets.end()), messages)) {
      throw InputError("it lists a message that is no target");
    }
  }
  if (result.status == Status::forged &&
      (messages.empty() || messages.size() < std::min<std::size_t>(result.targets, most_forgeries))) {
    throw InputError("a forgery is missing from it");
  }
  if (result.forgeries.empty()) return;
  const std::vector<bool> valid = verify_forgeries(*make_scheme(result.scheme), result.public_key, result.forgeries);
  if (std::find(valid.begin(), valid.end(), false) != valid.end()) throw InputError("a forgery in it does not verify");
}

}  // namespace

std::string campaign_slug(const Definition& definition) {
  std::string spec = shortest_spec(*make_scheme(definition.scheme));
  constexpr std::string_view needless = "mitigation=";
  if (const std::size_t at = spec.find(needless); at != std::string::npos) spec.erase(at, needless.size());
  spec += '-' + definition.attack;
  if (definition.flaw) spec += '-' + definition.flaw->name();
  if (definition.oracle.capture) spec += "-capture-" + to_hex(definition.oracle.capture->fingerprint).substr(0, 8);
  return file_name_for(spec);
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
  if (!lock_) throw InputError(fmt::format("another forge is running in {}", quoted_path(path_)));
}

bool CampaignFolder::is_held_by_another() const { return !lock_ && is_locked(path_ / "lock"); }

std::optional<FolderEntry> CampaignFolder::entry() const {
  const std::filesystem::path file = path_ / "campaign.json";
  const std::optional<std::string> text = text_if_present(file);
  if (!text) return std::nullopt;
  const Json json = parse_stored_json(*text, quoted_path(file), campaign_format, {});
  Definition definition = parse_definition(*text, quoted_path(file));
  return reading_stored(quoted_path(file), [&] {
    return FolderEntry{std::move(definition), json.at("campaign"), json.at("member"), json.at("redis"),
                       json.value("own_sources", false)};
  });
}

void CampaignFolder::save(const FolderEntry& entry) const {
  write_file(public_key_path(), entry.definition.oracle.public_key);
  Json json = to_json_object(entry.definition);
  json.update({{"campaign", entry.campaign}, {"member", entry.member}, {"redis", entry.redis}});
  if (entry.has_own_sources) json["own_sources"] = true;
  write_stored_json(path_ / "campaign.json", json);
}

std::optional<CampaignResult> CampaignFolder::result(std::size_t most_forgeries) const {
  // The lock is tested before the file is read, so that a run that ends in between is never taken for dead.
  const bool is_running = is_held_by_another();
  const std::filesystem::path file = path_ / "result.json";
  if (std::error_code error; !std::filesystem::exists(file, error)) return std::nullopt;
  CampaignResult result = read_result_file(file, most_forgeries);
  const std::optional<FolderEntry> stored = entry();
  reading_stored(quoted_path(file), [&] { audit_stored_result(result, stored, most_forgeries); });
  if (result.status == Status::running && !is_running) result.end_as(Status::interrupted);
  return result;
}

void CampaignFolder::save(const CampaignResult& result) const {
  // The text may be too large to hold, so it goes to disk in pieces before it replaces the old file.
  const std::filesystem::path staged = path_ / "result.json.new";
  const FileDescriptor file = create_or_empty_file(staged);
  write_result_json(summary_json(result), result.forgeries, 2,
                    [&](std::string_view piece) { write_all(file, as_bytes(piece), staged); });
  if (::fsync(file.get()) != 0) throw_file_error("write", staged);
  std::filesystem::rename(staged, path_ / "result.json");
}

void CampaignFolder::save_forgeries(const CampaignResult& result, const std::vector<Bytes>& targets) const {
  if (result.forgeries.empty()) return;
  write_copy(public_key_path(), result.public_key);
  make_folder(forgery_stem(0).parent_path());
  std::map<Bytes, const Bytes*> signatures;
  for (const Forgery& forgery : result.forgeries) signatures[forgery.message] = &forgery.signature;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    const auto found = signatures.find(targets[target]);
    if (found == signatures.end()) continue;
    write_copy(forgery_stem(target) += ".message", found->first);
    write_copy(forgery_stem(target) += ".signature", *found->second);
  }
}

}  // namespace forsmith
