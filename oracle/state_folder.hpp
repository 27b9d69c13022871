#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "oracle/ledger/database.hpp"
#include "oracle/ledger/log.hpp"
#include "oracle/terms.hpp"

namespace forsmith::oracle {

/// An oracle's state on disk, locked against other oracles. docs/oracle.md describes the files.
///
/// Opening it only reads. Nothing is written, and format 1 is not migrated, until `commit`, so a start that is refused
/// in between changes nothing.
class StateFolder {
 public:
  /// Throws InputError if it belongs to another scheme or is in use, and EnvironmentError if it is damaged.
  StateFolder(std::filesystem::path path, std::string scheme_name);

  /// Nothing if the folder is new, or if its key is held by an outside signer.
  [[nodiscard]] const std::optional<Bytes>& secret_key() const { return secret_key_; }
  /// Nothing if the folder is new. Format 1 has no public key, and tells a hedged oracle only by its repeats.
  [[nodiscard]] const std::optional<SigningTerms>& terms() const { return terms_; }
  [[nodiscard]] bool is_format_one() const { return log_ != nullptr; }

  /// Stores the terms, and the secret key if there is one. The store is usable for as long as this object lives.
  [[nodiscard]] std::unique_ptr<LedgerStore> commit(const SigningTerms& terms, const std::optional<Bytes>& secret_key);

 private:
  void lock();
  void read();
  void require_nothing_signed() const;

  std::filesystem::path path_;
  std::string scheme_name_;
  FileDescriptor lock_;
  std::optional<Bytes> secret_key_;
  std::optional<SigningTerms> terms_;
  std::unique_ptr<LogStore> log_;
  std::unique_ptr<DatabaseStore> database_;
};

}  // namespace forsmith::oracle
