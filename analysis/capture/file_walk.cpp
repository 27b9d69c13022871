#include "analysis/capture/file_walk.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <optional>
#include <set>
#include <system_error>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

namespace fs = std::filesystem;

/// The name without its ending, if that is the ending of a detached signature.
std::optional<std::string> without_signature_ending(const std::string& name) {
  constexpr std::array<std::string_view, 13> endings{".sig",     ".signature", ".sign",   ".sig.b64", ".sig.hex",
                                                     ".sig.bin", ".slhdsa",    ".spx",    ".asc",     ".p7s",
                                                     ".p7",      ".cms",       ".p7s.pem"};
  const std::string lower = lower_case(name);
  for (const std::string_view ending : endings) {
    if (lower.size() > ending.size() && lower.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return std::nullopt;
}

bool is_named_as_key(const std::string& name) {
  constexpr std::array<std::string_view, 6> endings{".key", ".pub", ".pem", ".der", ".crt", ".jwk"};
  return std::ranges::count(endings, lower_case(fs::path(name).extension().string())) > 0;
}

/// The names in one folder, and which of them signs which.
class FolderListing {
 public:
  explicit FolderListing(const fs::path& folder) {
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error_), end; !error_ && entry != end;
         entry.increment(error_)) {
      names_.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names_);
    for (const std::string& name : names_) {
      if (!without_signature_ending(name)) continue;
      if (const auto signed_name = signed_by(name)) signatures_.emplace(*signed_name, name);
    }
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::error_code& error() const { return error_; }

  [[nodiscard]] FoundFile describe(const fs::path& path) const {
    const std::string name = path.filename().string();
    FoundFile file{.path = path,
                   .is_named_as_signature = without_signature_ending(name).has_value(),
                   .has_signature_beside = signatures_.contains(name)};
    // A file named `-` is not standard input.
    if (const auto signed_name = signed_by(name))
      file.signed_file = fs::path(path).replace_filename(*signed_name == "-" ? "./-" : *signed_name);
    return file;
  }

  [[nodiscard]] std::vector<fs::path> signatures_beside(const fs::path& path) const {
    std::vector<fs::path> found;
    for (auto [entry, end] = signatures_.equal_range(path.filename().string()); entry != end; ++entry) {
      // `a.sig` is only a guess for `a.csv`, which the user may have named as a capture.
      if (without_signature_ending(entry->second) == entry->first)
        found.push_back(fs::path(path).replace_filename(entry->second));
    }
    return found;
  }

 private:
  /// `a.bin.sig` signs `a.bin`. So does `a.sig`, if no other file could be meant.
  [[nodiscard]] std::optional<std::string> signed_by(const std::string& name) const {
    const std::optional<std::string> bare = without_signature_ending(name);
    std::string stem = bare.value_or(fs::path(name).stem().string());
    if (stem != name && std::ranges::binary_search(names_, stem)) return stem;
    if (!bare) return std::nullopt;
    std::optional<std::string> only;
    const std::string prefix = stem + '.';
    for (auto other = std::ranges::lower_bound(names_, prefix); other != names_.end() && other->starts_with(prefix);
         ++other) {
      if (without_signature_ending(*other) || is_named_as_key(*other) || fs::path(*other).stem() != stem) continue;
      if (only) return std::nullopt;
      only = *other;
    }
    return only;
  }

  std::error_code error_;
  std::vector<std::string> names_;
  /// By the name of the file that they sign.
  std::multimap<std::string, std::string> signatures_;
};

class FileWalk {
 public:
  FileWalk(const std::vector<fs::path>& paths, const std::function<void(const FoundFile&)>& visit)
      : named_(paths.begin(), paths.end()), is_alone_(paths.size() == 1), visit_(visit) {}

  void visit_named(const fs::path& path) {
    std::error_code ignored;
    if (!is_standard_stream(path) && fs::is_directory(path, ignored)) {
      visit_found({.path = path});
      return;
    }
    if (!fs::is_regular_file(path, ignored) || is_standard_stream(path)) {
      visit_({.path = path, .is_alone = is_alone_});
      return;
    }
    if (!listing_ || listed_ != path.parent_path()) listing_.emplace(listed_ = path.parent_path());
    FoundFile file = listing_->describe(path);
    file.is_alone = is_alone_;
    visit_(file);
    // Naming a file stands for its detached signatures too.
    for (const fs::path& signature : listing_->signatures_beside(path)) {
      if (!named_.contains(signature)) visit_found(listing_->describe(signature));
    }
  }

 private:
  void visit_found(FoundFile file) {
    struct stat status{};
    if (::stat(file.path.c_str(), &status) != 0) {
      file.obstacle =
          errno == ELOOP ? "it is a loop of links" : "it cannot be read: " + std::generic_category().message(errno);
    } else if (S_ISDIR(status.st_mode)) {
      file.obstacle = folders_.emplace(status.st_dev, status.st_ino).second
                          ? visit_folder(file.path)
                          : "it leads to a folder that is read already, as a loop of links does";
      if (file.obstacle.empty()) return;
    } else if (!S_ISREG(status.st_mode)) {
      file.obstacle = S_ISFIFO(status.st_mode) ? "it is a named pipe" : "it is a device or a socket";
    }
    visit_(file);
  }

  /// Returns why the folder could not be listed, or nothing.
  std::string visit_folder(const fs::path& folder) {
    const FolderListing listing(folder);
    for (const std::string& name : listing.names()) visit_found(listing.describe(folder / name));
    return listing.error() ? "it cannot be read: " + listing.error().message() : "";
  }

  std::set<fs::path> named_;
  bool is_alone_;
  const std::function<void(const FoundFile&)>& visit_;
  std::set<std::pair<dev_t, ino_t>> folders_;
  /// The folder of the last file that was named.
  fs::path listed_;
  std::optional<FolderListing> listing_;
};

}  // namespace

FoundFile find_file(const fs::path& path) {
  return is_standard_stream(path) ? FoundFile{.path = path} : FolderListing(path.parent_path()).describe(path);
}

void walk_files(const std::vector<fs::path>& paths, const std::function<void(const FoundFile&)>& visit) {
  for (const fs::path& path : paths) {
    struct stat status{};
    if (!is_standard_stream(path) && ::lstat(path.c_str(), &status) != 0) {
      throw InputError(fmt::format("cannot read {}: {}", quoted_path(path), std::generic_category().message(errno)));
    }
  }
  FileWalk walk(paths, visit);
  for (const fs::path& path : paths) walk.visit_named(path);
}

}  // namespace forsmith
