#include "oracle/ledger/log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {
namespace {

// The file is this header, then entries: the label's hash, first, end, the queries charged, and a check of those.
constexpr std::string_view log_header = "forsmith ledger 1\n";
constexpr std::size_t log_entry_bytes = 64;
constexpr std::size_t log_checked_bytes = 56;

Bytes log_entry_check(ByteView entry) {
  return RowHash(shake256()).digest({entry.first(log_checked_bytes)}, log_entry_bytes - log_checked_bytes);
}

}  // namespace

void LogStore::create(const std::filesystem::path& file) { write_text_file(file, log_header); }

LogStore::LogStore(std::filesystem::path file)
    : path_(std::move(file)), file_(::open(path_.c_str(), O_WRONLY | O_CLOEXEC)) {
  if (!file_) throw_file_error("open the ledger", path_);
  std::ifstream stream(path_, std::ios::binary);
  std::string entry(log_header.size(), '\0');
  const auto read = [&] { return stream.read(entry.data(), static_cast<std::streamsize>(entry.size())).good(); };
  if (!read() || entry != log_header) {
    throw EnvironmentError(fmt::format("'{}' is not a ledger of format 1", path_.string()));
  }
  written_ = log_header.size();
  for (entry.resize(log_entry_bytes); read(); written_ += log_entry_bytes) {
    const ByteView bytes = as_bytes(entry);
    if (!same_bytes(bytes.subspan(log_checked_bytes), log_entry_check(bytes))) {
      throw EnvironmentError(fmt::format("the ledger '{}' is damaged at byte {}", path_.string(), written_));
    }
    MessageRange range{{}, load_big_endian(&bytes[32], 8), load_big_endian(&bytes[40], 8)};
    std::copy_n(bytes.data(), range.label.size(), range.label.data());
    merge(range, load_big_endian(&bytes[48], 8));
  }
  if (stream.bad()) throw_file_error("read the ledger", path_);
}

void LogStore::add(const MessageRange& range, std::uint64_t charge) {
  require_room();
  Bytes entry = to_bytes(range.label);
  for (const std::uint64_t field : {range.first, range.end, charge}) append_big_endian(entry, field, 8);
  append(entry, log_entry_check(entry));
  if (::lseek(file_.get(), static_cast<off_t>(written_), SEEK_SET) < 0) throw_file_error("write", path_);
  write_all(file_, entry, path_);
  written_ += log_entry_bytes;
  merge(range, charge);
}

void LogStore::flush() {
  if (::fdatasync(file_.get()) != 0) throw_file_error("flush", path_);
}

bool LogStore::has_charged_repeats() const {
  std::uint64_t messages = 0;
  for (const auto& [label_and_end, first] : ranges()) messages += label_and_end.second - first;
  return queries() > messages;
}

}  // namespace forsmith::oracle
