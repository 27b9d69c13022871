#pragma once

#include <filesystem>

#include "support/files.hpp"

namespace forsmith {

/// The folder that TMPDIR names. Throws EnvironmentError if there is none.
[[nodiscard]] std::filesystem::path temporary_folder();

/// A new private folder in TMPDIR, which is deleted with this object. It stays locked while in use, so making one also
/// deletes those that this user's killed processes left behind.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder(ScratchFolder&&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  FileDescriptor lock_;
};

}  // namespace forsmith
