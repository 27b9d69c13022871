#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace forsmith {

struct FoundFile {
  std::filesystem::path path{};
  /// Why it is not to be opened, if so.
  std::string obstacle{};
  /// Its name is that of a detached signature, such as NAME.sig.
  bool is_named_as_signature = false;
  /// The file beside it that it would sign, if it is a detached signature. Empty if there is none.
  std::filesystem::path signed_file{};
  /// Another file names it as its `signed_file`, so it need not be a signature itself.
  bool has_signature_beside = false;
  /// The user named this file and no other.
  bool is_alone = false;
};

/// What the names in its folder say of one file.
[[nodiscard]] FoundFile find_file(const std::filesystem::path& path);

/// Visits the files, and those in the folders in the order of their names. Links are followed, and each folder is read
/// once. Pipes and devices are obstacles, unless `paths` names them. Throws InputError at once if a path does not
/// exist.
void walk_files(const std::vector<std::filesystem::path>& paths, const std::function<void(const FoundFile&)>& visit);

}  // namespace forsmith
