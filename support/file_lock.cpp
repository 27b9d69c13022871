#include "support/file_lock.hpp"

#include <fcntl.h>

#include <cerrno>
#include <thread>

namespace forsmith {
namespace {

flock whole_file_lock() {
  flock lock{};
  lock.l_type = F_WRLCK;
  return lock;
}

}  // namespace

FileDescriptor lock_file(const std::filesystem::path& path, std::chrono::milliseconds patience) {
  FileDescriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file) throw_file_error("write", path);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (flock lock = whole_file_lock(); ::fcntl(file.get(), F_OFD_SETLK, &lock) != 0;) {
    if (errno != EAGAIN && errno != EACCES) throw_file_error("lock", path);
    if (std::chrono::steady_clock::now() >= deadline) return {};
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return file;
}

bool is_locked(const std::filesystem::path& path) {
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  flock lock = whole_file_lock();
  return file && ::fcntl(file.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

}  // namespace forsmith
