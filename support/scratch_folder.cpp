#include "support/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <string_view>

#include "support/errors.hpp"

namespace forsmith {
namespace {

constexpr std::string_view scratch_pattern = "forsmith-scratch-XXXXXX";

bool is_scratch_name(const std::string& name) {
  return name.size() == scratch_pattern.size() &&
         name.starts_with(scratch_pattern.substr(0, scratch_pattern.find('X')));
}

/// Returns no descriptor, and sets `errno`, if the folder is locked, gone, a link or another user's.
FileDescriptor lock_own_folder(const std::filesystem::path& path) {
  FileDescriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  if (!folder || ::flock(folder.get(), LOCK_EX | LOCK_NB) != 0 || ::lstat(path.c_str(), &status) != 0) return {};
  if (status.st_uid == ::geteuid()) return folder;
  errno = EPERM;
  return {};
}

void clear_abandoned_scratch(const std::filesystem::path& parent) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(parent, error), end; !error && entry != end; entry.increment(error)) {
    if (!is_scratch_name(entry->path().filename().string())) continue;
    std::error_code ignored;
    if (const FileDescriptor lock = lock_own_folder(entry->path())) std::filesystem::remove_all(entry->path(), ignored);
  }
}

}  // namespace

std::filesystem::path temporary_folder() {
  std::error_code error;
  std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) throw EnvironmentError("cannot use the folder that TMPDIR names: " + error.message());
  return folder;
}

ScratchFolder::ScratchFolder() {
  const std::filesystem::path parent = temporary_folder();
  clear_abandoned_scratch(parent);
  // Another process can clear the new folder before it is locked, and then one more is made.
  while (!lock_) {
    std::string name = std::filesystem::absolute(parent / scratch_pattern);
    if (::mkdtemp(name.data()) == nullptr) throw_file_error("create a folder in", parent);
    path_ = name;
    lock_ = lock_own_folder(path_);
    if (!lock_ && errno != ENOENT && errno != EWOULDBLOCK) throw_file_error("lock", path_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace forsmith
