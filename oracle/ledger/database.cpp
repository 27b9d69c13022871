#include "oracle/ledger/database.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"
#include "support/stored_json.hpp"

namespace forsmith::oracle {
namespace {

// A row of `ranges` has the key `start`: the label's hash and the first number. Its `rest` is the end and a check.
// Numbers are big-endian, so that keys sort as ranges do. An empty range under a hash of zeros is always the first row.
constexpr std::size_t range_number_bytes = 6;
constexpr std::size_t range_start_bytes = sizeof(MessageRange::LabelHash) + range_number_bytes;
constexpr std::size_t store_check_bytes = 8;
constexpr std::size_t range_row_bytes = range_start_bytes + range_number_bytes + store_check_bytes;
constexpr std::size_t store_id_bytes = 16;
constexpr const char* put_range_sql = "INSERT OR REPLACE INTO ranges VALUES (?, ?)";
constexpr const char* put_head_sql = "INSERT OR REPLACE INTO head VALUES (1, ?)";

std::filesystem::path seal_file(const std::filesystem::path& folder) { return folder / "ledger.seal"; }
std::filesystem::path write_ahead_file(const std::filesystem::path& folder) { return folder / "ledger.db-wal"; }

Bytes with_store_check(Bytes bytes, ByteView also_covered = {}) {
  append(bytes, RowHash(shake256()).digest({bytes, also_covered}, store_check_bytes));
  return bytes;
}

bool has_store_check(ByteView bytes, ByteView also_covered = {}) {
  return bytes.size() >= store_check_bytes &&
         same_bytes(bytes, with_store_check(to_bytes(bytes.first(bytes.size() - store_check_bytes)), also_covered));
}

Bytes range_start(const MessageRange& range) {
  Bytes start;
  start.reserve(range_row_bytes);
  append(start, range.label);
  append_big_endian(start, range.first, range_number_bytes);
  return start;
}

void put_range(const Sqlite::Statement& put, const MessageRange& range, ByteView next_start) {
  Bytes row = range_start(range);
  append_big_endian(row, range.end, range_number_bytes);
  row = with_store_check(std::move(row), next_start);
  put.run({ByteView(row).first(range_start_bytes), ByteView(row).subspan(range_start_bytes)});
}

/// `row` has `range_row_bytes`.
MessageRange range_in_row(ByteView row) {
  MessageRange range{{},
                     load_big_endian(&row[range_start_bytes - range_number_bytes], range_number_bytes),
                     load_big_endian(&row[range_start_bytes], range_number_bytes)};
  std::copy_n(row.data(), range.label.size(), range.label.data());
  return range;
}

ByteView start_in_row(ByteView row) { return row.first(std::min(row.size(), range_start_bytes)); }

Bytes seal_content(Bytes id, std::uint64_t changes) {
  append_big_endian(id, changes, 8);
  return with_store_check(std::move(id));
}

/// Commits are not synced by SQLite. `flush` syncs the write-ahead log instead, once for all the threads that wait.
Sqlite open_ledger_database(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) {
    throw EnvironmentError(
        fmt::format("the ledger {} is missing, so what the key has signed is unknown", quoted_path(file)));
  }
  Sqlite database(file);
  database.execute(
      "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
      "PRAGMA cache_size = -32768; PRAGMA cell_size_check = ON");
  return database;
}

}  // namespace

Bytes DatabaseStore::Head::encode() const {
  Bytes bytes = id;
  append_big_endian(bytes, changes, 8);
  append_big_endian(bytes, queries, 8);
  append(bytes, as_bytes(terms));
  return with_store_check(std::move(bytes));
}

std::filesystem::path DatabaseStore::file_in(const std::filesystem::path& folder) { return folder / "ledger.db"; }

void DatabaseStore::create(const std::filesystem::path& folder, std::string_view terms, std::uint64_t queries,
                           const NextRange& next_range) {
  const std::filesystem::path staged = folder / "ledger.new";
  const Head head{random_bytes(store_id_bytes), 0, queries, std::string(terms)};
  write_file(staged, {});
  {
    const Sqlite database(staged);
    database.execute(
        "PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE head (id INTEGER PRIMARY KEY, content BLOB);"
        "CREATE TABLE ranges (start BLOB PRIMARY KEY, rest BLOB) WITHOUT ROWID");
    Sqlite::Statement(database, put_head_sql).run({head.encode()});
    const Sqlite::Statement put(database, put_range_sql);
    for (std::optional range = MessageRange{}; range;) {
      const std::optional<MessageRange> next = next_range ? next_range() : std::nullopt;
      put_range(put, *range, next ? range_start(*next) : Bytes());
      range = next;
    }
    database.execute("COMMIT");
  }
  std::filesystem::remove(file_in(folder));
  std::filesystem::remove(write_ahead_file(folder));
  write_file(seal_file(folder), seal_content(head.id, 0));
  std::filesystem::rename(staged, file_in(folder));
}

void DatabaseStore::create(const std::filesystem::path& folder, std::string_view terms, const MemoryStore& content) {
  auto held = content.ranges().begin();
  create(folder, terms, content.queries(), [&]() -> std::optional<MessageRange> {
    if (held == content.ranges().end()) return std::nullopt;
    const auto& [label_and_end, first] = *held++;
    return MessageRange{label_and_end.first, first, label_and_end.second};
  });
}

DatabaseStore::DatabaseStore(const std::filesystem::path& folder)
    : folder_(folder),
      database_(open_ledger_database(file_in(folder))),
      begin_(database_, "BEGIN"),
      commit_(database_, "COMMIT"),
      row_before_(database_, "SELECT start, rest FROM ranges WHERE start < ? ORDER BY start DESC LIMIT 1"),
      row_after_(database_, "SELECT start, rest FROM ranges WHERE start > ? ORDER BY start LIMIT 1"),
      put_row_(database_, put_range_sql),
      delete_row_(database_, "DELETE FROM ranges WHERE start = ?"),
      put_head_(database_, put_head_sql) {
  const Bytes head = Sqlite::Statement(database_, "SELECT content FROM head").run();
  constexpr std::size_t terms_at = store_id_bytes + 16;
  if (head.size() < terms_at + store_check_bytes || !has_store_check(head)) damaged("its count fails its check");
  id_ = to_bytes(ByteView(head).first(store_id_bytes));
  head_ = {id_, load_big_endian(&head[store_id_bytes], 8), load_big_endian(&head[store_id_bytes + 8], 8),
           std::string(as_text(head).substr(terms_at, head.size() - terms_at - store_check_bytes))};
  changes_ = head_.changes;

  seal_ = FileDescriptor(::open(seal_file(folder).c_str(), O_RDWR | O_CLOEXEC));
  if (!seal_) throw_file_error("open the ledger's seal", seal_file(folder));
  check_seal();
  write_ahead_log_ = FileDescriptor(::open(write_ahead_file(folder).c_str(), O_WRONLY | O_CLOEXEC));
  if (!write_ahead_log_) throw_file_error("open", write_ahead_file(folder));
  // A crash may have left an entry that is not yet durable, and a repeat of it will cost nothing.
  flush();
}

void DatabaseStore::check_seal() const {
  Bytes seal(store_id_bytes + 8 + store_check_bytes + 1);
  seal.resize(static_cast<std::size_t>(std::max<ssize_t>(0, ::pread(seal_.get(), seal.data(), seal.size(), 0))));
  const std::uint64_t sealed = seal.size() < store_id_bytes + 8 ? 0 : load_big_endian(&seal[store_id_bytes], 8);
  if (seal != seal_content(id_, sealed)) damaged("its seal is altered, or is that of another ledger");
  if (head_.changes < sealed) damaged(fmt::format("it has lost its last {} entries", sealed - head_.changes));
}

DatabaseStore::Neighbours DatabaseStore::neighbours(const MessageRange& range) const {
  const auto touches = [&](const MessageRange& held) {
    return held.label == range.label && held.first <= range.end && held.end >= range.first;
  };
  const auto whole = [&](Bytes row) {
    if (row.size() != range_row_bytes) damaged("an entry is missing or cut short");
    return row;
  };
  const Bytes start = range_start(range);
  Bytes row = whole(row_before_.run({start}));
  if (touches(range_in_row(row))) row = whole(row_before_.run({start_in_row(row)}));
  if (as_text(start_in_row(row)) >= as_text(start) || touches(range_in_row(row)))
    damaged("its entries are out of order");

  Neighbours found;
  while (true) {
    Bytes next = row_after_.run({start_in_row(row)});
    if (!has_store_check(row, start_in_row(next))) damaged("an entry fails its check");
    found.rows.push_back(range_in_row(row));
    if (!next.empty() && touches(range_in_row(whole(next)))) {
      row = std::move(next);
      continue;
    }
    // The last check covers the next row's start but not its end, so the start alone must put that row past the range.
    found.next = to_bytes(start_in_row(next));
    if (!next.empty() && found.next <= range_start({range.label, range.end, range.end})) {
      damaged("an entry fails its check");
    }
    return found;
  }
}

std::uint64_t DatabaseStore::count_new(const MessageRange& range) const {
  const Neighbours found = neighbours(range);
  std::uint64_t count = range.size();
  for (const MessageRange& held : std::span(found.rows).subspan(1)) {
    count -= std::min(held.end, range.end) - std::max(held.first, range.first);
  }
  return count;
}

void DatabaseStore::add(const MessageRange& range, std::uint64_t charge) {
  const Neighbours found = neighbours(range);
  Head head = head_;
  head.queries += charge;
  change(std::move(head), [&] {
    MessageRange merged = range;
    for (const MessageRange& held : std::span(found.rows).subspan(1)) {
      merged.first = std::min(merged.first, held.first);
      merged.end = std::max(merged.end, held.end);
      delete_row_.run({range_start(held)});
    }
    put_range(put_row_, merged, found.next);
    put_range(put_row_, found.rows.front(), range_start(merged));
  });
}

void DatabaseStore::set_terms(std::string terms) {
  Head head = head_;
  head.terms = std::move(terms);
  change(std::move(head), [] {});
  flush();
}

void DatabaseStore::change(Head head, const std::function<void()>& write_rows) {
  ++head.changes;
  try {
    begin_.run();
    write_rows();
    put_head_.run({head.encode()});
    commit_.run();
  } catch (...) {
    database_.roll_back();
    throw;
  }
  head_ = std::move(head);
  changes_ = head_.changes;
}

void DatabaseStore::flush() {
  const Bytes seal = seal_content(id_, changes_);
  if (::fdatasync(write_ahead_log_.get()) != 0) throw_file_error("flush", write_ahead_file(folder_));
  // The seal is not synced. After a power cut it may lag behind the database, which does no harm.
  if (::pwrite(seal_.get(), seal.data(), seal.size(), 0) != std::ssize(seal)) {
    throw_file_error("write", seal_file(folder_));
  }
}

void DatabaseStore::damaged(std::string_view fault) const {
  throw_damaged("the ledger " + quoted_path(file_in(folder_)), fault);
}

}  // namespace forsmith::oracle
