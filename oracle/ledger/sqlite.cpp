#include "oracle/ledger/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/stored_json.hpp"

namespace forsmith::oracle {

Sqlite::Sqlite(std::filesystem::path file) : path_(std::move(file)), connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  // The path is absolute, so that SQLite never reads it as a URI.
  const int status = sqlite3_open_v2(std::filesystem::absolute(path_).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  if (status != SQLITE_OK) fail();
}

void Sqlite::execute(const char* sql) const {
  if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

void Sqlite::roll_back() const noexcept { sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

void Sqlite::fail() const {
  const int code = sqlite3_errcode(connection_.get());
  const std::string place = "the ledger " + quoted_path(path_);
  const char* const cause = sqlite3_errmsg(connection_.get());
  // Our statements are fixed, so SQLITE_ERROR means that the tables are not the ones that we made.
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) throw_damaged(place, cause);
  throw EnvironmentError(fmt::format("cannot use {}: {}", place, cause));
}

Sqlite::Statement::Statement(const Sqlite& database, const char* sql)
    : database_(&database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database.connection_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) database.fail();
  statement_.reset(prepared);
}

Bytes Sqlite::Statement::run(std::initializer_list<ByteView> parameters) const {
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(statement_.get(), sqlite3_reset);
  int position = 0;
  for (const ByteView parameter : parameters) {
    sqlite3_bind_blob64(running.get(), ++position, parameter.data(), parameter.size(), nullptr);
  }
  const int status = sqlite3_step(running.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_->fail();
  Bytes row;
  for (int column = 0; column < sqlite3_data_count(running.get()); ++column) {
    const auto* const data = static_cast<const std::uint8_t*>(sqlite3_column_blob(running.get(), column));
    append(row, {data, static_cast<std::size_t>(sqlite3_column_bytes(running.get(), column))});
  }
  return row;
}

}  // namespace forsmith::oracle
