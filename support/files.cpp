#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <random>
#include <system_error>

#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"
#include "support/text_stream.hpp"

namespace forsmith {
namespace {

namespace fs = std::filesystem;

std::string describe_file_error(std::string_view action, const fs::path& path, int number) {
  return fmt::format("cannot {} {}: {}", action, quoted_path(path), std::generic_category().message(number));
}

FileDescriptor duplicate_descriptor(int descriptor) { return FileDescriptor(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0)); }

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool is_standard_stream(const fs::path& path) { return path == "-"; }

std::string quoted_path(const fs::path& path) { return fmt::format("'{}'", printable(path.string(), PATH_MAX)); }

void throw_file_error(std::string_view action, const fs::path& path) {
  throw EnvironmentError(describe_file_error(action, path, errno));
}

FileDescriptor open_for_reading(const fs::path& path) {
  FileDescriptor file = is_standard_stream(path) ? duplicate_descriptor(STDIN_FILENO)
                                                 : FileDescriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) throw InputError(describe_file_error("read", path, errno));
  if (S_ISDIR(status.st_mode)) throw InputError(describe_file_error("read", path, EISDIR));
  return file;
}

ByteView read_some(const FileDescriptor& file, const fs::path& path, ByteSpan buffer) {
  ssize_t size = -1;
  while ((size = ::read(file.get(), buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR) throw_file_error("read", path);
  }
  return buffer.first(static_cast<std::size_t>(size));
}

void read_pieces(const FileDescriptor& file, const fs::path& path, const std::function<void(ByteView)>& visit) {
  Bytes buffer(std::size_t{1} << 16U);
  for (ByteView piece; !(piece = read_some(file, path, buffer)).empty();) visit(piece);
}

void write_all(const FileDescriptor& file, ByteView content, const fs::path& path) {
  while (!content.empty()) {
    const ssize_t size = ::write(file.get(), content.data(), content.size());
    if (size >= 0) {
      content = content.subspan(static_cast<std::size_t>(size));
    } else if (errno != EINTR) {
      throw_file_error("write", path);
    }
  }
}

Bytes read_file(const fs::path& path, std::size_t limit) {
  Bytes content;
  read_pieces(open_for_reading(path), path, [&](ByteView piece) {
    if (piece.size() > limit - content.size()) {
      throw InputError(
          fmt::format("{} is longer than the limit of {}", quoted_path(path), format_size(static_cast<double>(limit))));
    }
    append(content, piece);
  });
  return content;
}

std::string read_text_file(const fs::path& path, std::size_t limit) { return decode_text(read_file(path, limit)); }

std::string decode_text(ByteView content) {
  std::string text;
  TextDecoder().decode(content, /*is_last=*/true, text);
  return text;
}

StagedFile::StagedFile(fs::path path, ByteView content, Access access) : destination_(std::move(path)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(destination_, ignored);
  if (is_standard_stream(destination_) || (fs::exists(status) && !fs::is_regular_file(status))) {
    stream_ = is_standard_stream(destination_) ? duplicate_descriptor(STDOUT_FILENO)
                                               : FileDescriptor(::open(destination_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream_) throw_file_error("write", destination_);
    content_ = to_bytes(content);
    return;
  }

  // Replace the file that a link names, not the link.
  if (fs::exists(status) && fs::is_symlink(destination_, ignored)) destination_ = fs::canonical(destination_);
  const fs::path staged = destination_.parent_path() / fmt::format(".forsmith-{:08x}", std::random_device{}());
  const mode_t mode = access == Access::owner_only ? 0600 : 0666;
  const FileDescriptor file(::open(staged.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file) throw_file_error("write", destination_);
  try {
    write_all(file, content, destination_);
    if (::fsync(file.get()) != 0) throw_file_error("write", destination_);
  } catch (const EnvironmentError&) {
    ::unlink(staged.c_str());
    throw;
  }
  staged_ = staged;
}

StagedFile::~StagedFile() {
  if (!staged_.empty()) ::unlink(staged_.c_str());
}

void StagedFile::commit() {
  if (stream_) {
    write_all(stream_, content_, destination_);
    return;
  }
  if (::rename(staged_.c_str(), destination_.c_str()) != 0) throw_file_error("write", destination_);
  staged_.clear();
  // The new name is durable only once its folder is. Some file systems cannot sync a folder.
  const FileDescriptor folder(::open((destination_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
  if (folder && ::fsync(folder.get()) != 0 && errno != EINVAL) throw_file_error("write", destination_);
}

void write_file(const fs::path& path, ByteView content, Access access) { StagedFile(path, content, access).commit(); }

void write_text_file(const fs::path& path, std::string_view text) { write_file(path, as_bytes(text)); }

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw EnvironmentError(describe_file_error("create the folder", path, error.value()));
}

}  // namespace forsmith
