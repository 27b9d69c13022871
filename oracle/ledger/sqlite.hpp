#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string_view>

#include "support/bytes.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace forsmith::oracle {

/// A connection to an SQLite file, for one thread at a time. Every failure is an EnvironmentError that names the file.
class Sqlite {
 public:
  /// A prepared statement whose parameters and columns are all blobs. It must not outlive its connection.
  class Statement {
   public:
    Statement(const Sqlite& database, const char* sql);

    /// Runs it, and returns the columns of its first row joined together, or no bytes if it gives no row.
    Bytes run(std::initializer_list<ByteView> parameters = {}) const;

   private:
    const Sqlite* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  };

  /// The file must exist. An empty one is an empty database.
  explicit Sqlite(std::filesystem::path file);

  void execute(const char* sql) const;
  /// Undoes the open transaction, if there is one.
  void roll_back() const noexcept;

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace forsmith::oracle
