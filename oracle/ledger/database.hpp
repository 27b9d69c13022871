#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/ledger/sqlite.hpp"
#include "oracle/ledger/store.hpp"
#include "support/files.hpp"

namespace forsmith::oracle {

/// A ledger of format 2, in SQLite. Its memory and its time to open do not grow with it.
///
/// SQLite detects little damage, and drops a damaged end of its write-ahead log in silence. Two additions make the
/// store fail closed without reading all of it:
/// - Each row has a check that also covers the start of the next row. A lookup verifies the rows around a message, so
///   it proves that the message is absent as surely as that it is present.
/// - A second file, the seal, holds the number of changes that were durable when the last reply left. A database with
///   fewer has been cut or put back, and is refused.
class DatabaseStore final : public LedgerStore {
 public:
  /// Gives ranges in the order of label and number, which neither overlap nor touch, and then nothing.
  using NextRange = std::function<std::optional<MessageRange>()>;

  [[nodiscard]] static std::filesystem::path file_in(const std::filesystem::path& folder);
  /// Writes a whole store into `folder`, in place of any that is there.
  static void create(const std::filesystem::path& folder, std::string_view terms, std::uint64_t queries = 0,
                     const NextRange& next_range = {});
  static void create(const std::filesystem::path& folder, std::string_view terms, const MemoryStore& content);

  explicit DatabaseStore(const std::filesystem::path& folder);

  [[nodiscard]] std::uint64_t queries() const override { return head_.queries; }
  [[nodiscard]] std::uint64_t count_new(const MessageRange& range) const override;
  void add(const MessageRange& range, std::uint64_t charge) override;
  void flush() override;

  /// Text that the owner keeps here, under the same protection as the count.
  [[nodiscard]] const std::string& terms() const { return head_.terms; }
  /// It is durable on return.
  void set_terms(std::string terms);

 private:
  struct Head {
    /// Random, so that a seal fits only its own database.
    Bytes id;
    std::uint64_t changes = 0;
    std::uint64_t queries = 0;
    std::string terms;

    [[nodiscard]] Bytes encode() const;
  };
  /// The verified rows around a range, in order. The first ends before the range, and those after it overlap or touch
  /// the range. `next` is the start of the row that follows them.
  struct Neighbours {
    std::vector<MessageRange> rows;
    Bytes next;
  };

  [[nodiscard]] Neighbours neighbours(const MessageRange& range) const;
  /// Makes the changes and stores the new head, in one transaction.
  void change(Head head, const std::function<void()>& write_rows);
  void check_seal() const;
  [[noreturn]] void damaged(std::string_view fault) const;

  std::filesystem::path folder_;
  Sqlite database_;
  Sqlite::Statement begin_;
  Sqlite::Statement commit_;
  Sqlite::Statement row_before_;
  Sqlite::Statement row_after_;
  Sqlite::Statement put_row_;
  Sqlite::Statement delete_row_;
  Sqlite::Statement put_head_;
  Head head_;
  /// Copies of the head's fields for `flush`, which runs beside the other calls.
  Bytes id_;
  std::atomic<std::uint64_t> changes_ = 0;
  FileDescriptor write_ahead_log_;
  FileDescriptor seal_;
};

}  // namespace forsmith::oracle
