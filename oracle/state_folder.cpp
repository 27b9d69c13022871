#include "oracle/state_folder.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/file_lock.hpp"
#include "support/stored_json.hpp"

namespace forsmith::oracle {
namespace {

constexpr unsigned state_format = 2;
constexpr const char* key_file_name = "oracle.json";
constexpr const char* log_file_name = "ledger";

}  // namespace

StateFolder::StateFolder(std::filesystem::path path, std::string scheme_name)
    : path_(std::move(path)), scheme_name_(std::move(scheme_name)) {
  if (!std::filesystem::is_directory(path_)) return;
  lock();
  if (std::filesystem::exists(path_ / key_file_name)) {
    read();
  } else {
    require_nothing_signed();
  }
}

void StateFolder::lock() {
  lock_ = lock_file(path_ / "lock", std::chrono::seconds(2));
  if (!lock_) throw InputError(fmt::format("another oracle is using '{}'", path_.string()));
}

void StateFolder::read() {
  const std::string place = quoted_path(path_ / key_file_name);
  const Json stored = read_stored_json(path_ / key_file_name, state_format, {"scheme", "secret_key"});
  const auto stored_name = reading_stored(place, [&] {
    if (!stored.at("secret_key").is_null()) secret_key_ = from_hex(stored.at("secret_key").get<std::string>());
    return stored.at("scheme").get<std::string>();
  });
  if (stored_name != scheme_name_) {
    throw InputError(fmt::format("'{}' holds the state of {}, not of {}", path_.string(), stored_name, scheme_name_));
  }

  const bool is_old = stored.at("format") != state_format;
  if (is_old) log_ = std::make_unique<LogStore>(path_ / log_file_name);
  if (!is_old || std::filesystem::exists(DatabaseStore::file_in(path_))) {
    database_ = std::make_unique<DatabaseStore>(path_);
  }
  // Both formats are here if a migration was cut short, or if old files were put back. The one that has counted more
  // is the later.
  if (log_ && database_ && database_->queries() < log_->queries()) database_.reset();
  terms_ = reading_stored(place, [&] {
    if (database_) return SigningTerms::decode(database_->terms());
    SigningTerms old{.hedged = log_->has_charged_repeats()};
    if (!stored.at("budget").is_null()) old.budget = stored.at("budget").get<std::uint64_t>();
    return old;
  });
}

/// A first start writes the ledger before the key, so an empty ledger without a key is a start that was cut short.
void StateFolder::require_nothing_signed() const {
  using std::filesystem::exists;
  const bool has_signed = (exists(path_ / log_file_name) && LogStore(path_ / log_file_name).queries() > 0) ||
                          (exists(DatabaseStore::file_in(path_)) && DatabaseStore(path_).queries() > 0);
  if (has_signed) throw_damaged(quoted_path(path_), fmt::format("it has a ledger, but no {}", key_file_name));
}

std::unique_ptr<LedgerStore> StateFolder::commit(const SigningTerms& terms, const std::optional<Bytes>& secret_key) {
  if (!lock_) {
    make_folder(path_);
    lock();
    if (std::filesystem::exists(path_ / key_file_name)) {
      throw InputError(fmt::format("another oracle is using '{}'", path_.string()));
    }
  }
  if (!database_ && log_) {
    DatabaseStore::create(path_, terms.encode(), *log_);
  } else if (!database_) {
    DatabaseStore::create(path_, terms.encode());
  }
  if (!database_) database_ = std::make_unique<DatabaseStore>(path_);
  if (database_->terms() != terms.encode()) database_->set_terms(terms.encode());

  if (!terms_ || log_) {
    if (secret_key) secret_key_ = secret_key;
    write_stored_json(path_ / key_file_name,
                      {{"format", state_format},
                       {"scheme", scheme_name_},
                       {"secret_key", secret_key_ ? Json(to_hex(*secret_key_)) : Json()}},
                      Access::owner_only);
  }
  log_.reset();
  std::filesystem::remove(path_ / log_file_name);
  return std::move(database_);
}

}  // namespace forsmith::oracle
