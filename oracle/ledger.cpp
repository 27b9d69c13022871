#include "oracle/ledger.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {
namespace {

// The file is this header, then entries: the label's hash, first, end, the queries charged, and a check of those.
constexpr std::string_view ledger_header = "forsmith ledger 1\n";
constexpr std::size_t entry_bytes = 64;
constexpr std::size_t checked_bytes = 56;

Bytes entry_check(ByteView entry) {
  return RowHash(shake256()).digest({entry.first(checked_bytes)}, entry_bytes - checked_bytes);
}

std::array<std::uint8_t, 32> hash_label(std::string_view kind, ByteView label) {
  std::array<std::uint8_t, 32> hash{};
  RowHash(shake256()).hash({as_bytes(kind), label}, packed_out(hash.data(), hash.size()), 1);
  return hash;
}

}  // namespace

Ledger::Ledger(const LedgerRules& rules, std::filesystem::path file)
    : rules_(rules), path_(std::move(file)), file_(::open(path_.c_str(), O_WRONLY | O_CLOEXEC)) {
  if (!file_) throw_file_error("open the ledger", path_);
  load();
}

void Ledger::create(const std::filesystem::path& file) { write_text_file(file, ledger_header); }

void Ledger::load() {
  std::ifstream stream(path_, std::ios::binary);
  std::string entry(ledger_header.size(), '\0');
  const auto read = [&] { return stream.read(entry.data(), static_cast<std::streamsize>(entry.size())).good(); };
  if (!read() || entry != ledger_header) {
    throw EnvironmentError(fmt::format("'{}' is not a ledger of format 1", path_.string()));
  }
  written_ = ledger_header.size();
  // A crash can tear only the end of the file. No reply waited on that, so the next entry overwrites it.
  bool torn = false;
  for (entry.resize(entry_bytes); read();) {
    const ByteView bytes = as_bytes(entry);
    if (!same_bytes(bytes.subspan(checked_bytes), entry_check(bytes))) {
      torn = true;
      continue;
    }
    if (torn) throw EnvironmentError(fmt::format("the ledger '{}' is damaged at byte {}", path_.string(), written_));
    Range range{{}, load_big_endian(&bytes[32], 8), load_big_endian(&bytes[40], 8)};
    std::copy_n(bytes.data(), range.label.size(), range.label.data());
    merge(range);
    queries_ += load_big_endian(&bytes[48], 8);
    written_ += entry_bytes;
  }
  if (stream.bad()) throw_file_error("read the ledger", path_);
}

Ledger::Range Ledger::range_of(ByteView message) {
  constexpr std::size_t tail = NumberedMessages::number_bytes;
  if (message.size() < tail) return {hash_label("short", message), 0, 1};
  const std::uint64_t number = load_big_endian(message.last(tail).data(), tail);
  return {hash_label("label", message.first(message.size() - tail)), number, number + 1};
}

void Ledger::enter(const NumberedMessages& messages) {
  enter(Range{hash_label("label", messages.label), messages.first, messages.first + messages.count});
}

void Ledger::enter(ByteView message) { enter(range_of(message)); }

void Ledger::enter(const Range& range) {
  std::unique_lock lock(mutex_);
  const std::uint64_t charge = rules_.count_repeats ? range.end - range.first : count_new(range);
  if (charge > 0) {
    if (rules_.budget && queries_ + charge > *rules_.budget) {
      throw BudgetSpent(fmt::format("{} of {} queries are spent, and this needs {}", queries_, *rules_.budget, charge));
    }
    if (ranges_.size() >= most_ranges) {
      throw EnvironmentError(fmt::format("the ledger is full: it holds {} separate ranges of messages", most_ranges));
    }
    if (file_) append_entry(range, charge);
    merge(range);
    queries_ += charge;
  }
  // Even a repeat waits, since the thread that entered it first may still be flushing.
  const std::uint64_t size = written_;
  lock.unlock();
  flush(size);
}

bool Ledger::contains(ByteView message) const {
  const Range range = range_of(message);
  const std::scoped_lock lock(mutex_);
  return count_new(range) == 0;
}

std::uint64_t Ledger::queries() const {
  const std::scoped_lock lock(mutex_);
  return queries_;
}

std::uint64_t Ledger::count_new(const Range& range) const {
  std::uint64_t count = range.end - range.first;
  for (auto held = ranges_.upper_bound({range.label, range.first});
       held != ranges_.end() && held->first.first == range.label && held->second < range.end; ++held) {
    count -= std::min(held->first.second, range.end) - std::max(held->second, range.first);
  }
  return count;
}

void Ledger::merge(Range range) {
  auto held = ranges_.lower_bound({range.label, range.first});
  while (held != ranges_.end() && held->first.first == range.label && held->second <= range.end) {
    range.first = std::min(range.first, held->second);
    range.end = std::max(range.end, held->first.second);
    held = ranges_.erase(held);
  }
  ranges_.emplace_hint(held, std::pair(range.label, range.end), range.first);
}

void Ledger::append_entry(const Range& range, std::uint64_t charge) {
  Bytes entry = to_bytes(range.label);
  for (const std::uint64_t field : {range.first, range.end, charge}) append_big_endian(entry, field, 8);
  append(entry, entry_check(entry));
  if (::lseek(file_.get(), static_cast<off_t>(written_), SEEK_SET) < 0) throw_file_error("write", path_);
  write_all(file_, entry, path_);
  written_ += entry_bytes;
}

void Ledger::flush(std::uint64_t size) {
  const std::scoped_lock flushing(flush_mutex_);
  if (flushed_ >= size) return;
  // After one failure the kernel forgets the pages, so a later success would prove nothing.
  if (flush_failed_) throw EnvironmentError(fmt::format("the ledger '{}' could not be flushed", path_.string()));
  std::unique_lock lock(mutex_);
  const std::uint64_t covered = written_;
  lock.unlock();
  flush_failed_ = ::fdatasync(file_.get()) != 0;
  if (flush_failed_) throw_file_error("flush", path_);
  flushed_ = covered;
}

}  // namespace forsmith::oracle
