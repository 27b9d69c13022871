#include "schemes/files/message_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith {
namespace {

constexpr std::size_t longest_message_in_memory = std::size_t{1} << 20U;

/// An open regular file, from the offset that it stood at to its end.
class RereadableFile {
 public:
  RereadableFile(FileDescriptor file, std::filesystem::path path, off_t start)
      : file_(std::move(file)), path_(std::move(path)), start_(start), first_seen_(status()) {}

  [[nodiscard]] std::uint64_t size() const { return static_cast<std::uint64_t>(first_seen_.st_size - start_); }

  void read(const Message::Sink& sink) const {
    if (::lseek(file_.get(), start_, SEEK_SET) < 0) throw_file_error("read", path_);
    std::uint64_t seen = 0;
    read_pieces(file_, path_, [&](ByteView piece) {
      seen += piece.size();
      if (seen > size()) refuse_change();
      sink(piece);
    });
    const timespec before = first_seen_.st_mtim;
    const timespec after = status().st_mtim;
    if (seen != size() || before.tv_sec != after.tv_sec || before.tv_nsec != after.tv_nsec) refuse_change();
  }

 private:
  [[nodiscard]] struct stat status() const {
    struct stat now{};
    if (::fstat(file_.get(), &now) != 0) throw_file_error("read", path_);
    return now;
  }

  [[noreturn]] void refuse_change() const {
    throw EnvironmentError(fmt::format("{} changed while it was being read", quoted_path(path_)));
  }

  FileDescriptor file_;
  std::filesystem::path path_;
  off_t start_;
  struct stat first_seen_;
};

Message streamed_message(FileDescriptor file, const std::filesystem::path& path, off_t start) {
  const auto source = std::make_shared<RereadableFile>(std::move(file), path, start);
  return {source->size(), [source](const Message::Sink& sink) { source->read(sink); }};
}

}  // namespace

Message message_from_file(const std::filesystem::path& path) {
  FileDescriptor file = open_for_reading(path);
  struct stat status{};
  // Short files are read to their end, since those under /proc state no true size.
  if (::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) &&
      static_cast<std::uint64_t>(status.st_size) > longest_message_in_memory) {
    const off_t start = ::lseek(file.get(), 0, SEEK_CUR);
    return streamed_message(std::move(file), path, start);
  }

  Bytes unwritten;
  FileDescriptor copy;
  std::string copy_path;
  read_pieces(file, path, [&](ByteView piece) {
    append(unwritten, piece);
    if (unwritten.size() <= longest_message_in_memory) return;
    if (!copy) {
      copy_path = (temporary_folder() / "forsmith-message-XXXXXX").string();
      copy = FileDescriptor(::mkostemp(copy_path.data(), O_CLOEXEC));
      if (!copy || ::unlink(copy_path.c_str()) != 0) throw_file_error("write", copy_path);
    }
    write_all(copy, unwritten, copy_path);
    unwritten.clear();
  });
  if (!copy) return Message().prefixed(unwritten);
  write_all(copy, unwritten, copy_path);
  return streamed_message(std::move(copy), copy_path, 0);
}

void stream_file(const std::filesystem::path& path, const Message::Sink& sink) {
  read_pieces(open_for_reading(path), path, sink);
}

}  // namespace forsmith
