#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "support/bytes.hpp"

namespace forsmith {

// The path `-` is standard input or output. A file that cannot be opened for reading is an InputError; every other
// failure is an EnvironmentError.

/// Owns a file descriptor, or none.
class FileDescriptor {
 public:
  FileDescriptor() = default;
  explicit FileDescriptor(int descriptor) : descriptor_(descriptor) {}
  FileDescriptor(const FileDescriptor&) = delete;
  FileDescriptor(FileDescriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileDescriptor& operator=(const FileDescriptor&) = delete;
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileDescriptor();

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

[[nodiscard]] bool is_standard_stream(const std::filesystem::path& path);

/// The path as an error message shows it.
[[nodiscard]] std::string quoted_path(const std::filesystem::path& path);

/// Throws "cannot ACTION 'PATH': " and what `errno` says.
[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path);

[[nodiscard]] FileDescriptor open_for_reading(const std::filesystem::path& path);

// The next three functions use the path only in error messages.

/// Reads once into `buffer`, and returns the part that was filled. It is empty at the end of the file.
[[nodiscard]] ByteView read_some(const FileDescriptor& file, const std::filesystem::path& path, ByteSpan buffer);

/// Reads on to the end of the file.
void read_pieces(const FileDescriptor& file, const std::filesystem::path& path,
                 const std::function<void(ByteView)>& visit);

void write_all(const FileDescriptor& file, ByteView content, const std::filesystem::path& path);

/// The whole file. One longer than `limit` bytes is an InputError, and is not read to its end.
[[nodiscard]] Bytes read_file(const std::filesystem::path& path, std::size_t limit);

/// The whole file as UTF-8 with line feeds: a byte-order mark is obeyed and dropped, and CRLF becomes LF.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path, std::size_t limit);

/// What `read_text_file` makes of these bytes.
[[nodiscard]] std::string decode_text(ByteView content);

enum class Access : std::uint8_t { everyone, owner_only };

/// A file that is safely on disk beside its destination, and replaces it only when committed. Staging several files
/// before committing any means that a full disk or a wrong path changes nothing.
class StagedFile {
 public:
  StagedFile(std::filesystem::path path, ByteView content, Access access = Access::everyone);
  StagedFile(const StagedFile&) = delete;
  StagedFile(StagedFile&&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  void commit();

 private:
  std::filesystem::path destination_;
  std::filesystem::path staged_;
  // A pipe or device cannot be replaced, so its content waits here.
  FileDescriptor stream_;
  Bytes content_;
};

/// Atomic and durable: after a crash the file has its old content or all of the new.
void write_file(const std::filesystem::path& path, ByteView content, Access access = Access::everyone);
void write_text_file(const std::filesystem::path& path, std::string_view text);

/// Creates a folder and its parents, unless it exists.
void make_folder(const std::filesystem::path& path);

}  // namespace forsmith
