#pragma once

#include <filesystem>

#include "oracle/ledger/store.hpp"
#include "support/files.hpp"

namespace forsmith::oracle {

/// A ledger of format 1: a file to which entries are appended, and which is read whole into memory.
class LogStore final : public MemoryStore {
 public:
  static void create(const std::filesystem::path& file);
  /// Throws EnvironmentError if any whole entry is damaged. A part of an entry at the end is what a failed write
  /// leaves, and no reply followed that, so the next entry overwrites it.
  explicit LogStore(std::filesystem::path file);

  void add(const MessageRange& range, std::uint64_t charge) override;
  void flush() override;

  /// Whether a message was charged for twice, as only a hedged oracle does.
  [[nodiscard]] bool has_charged_repeats() const;

 private:
  std::filesystem::path path_;
  FileDescriptor file_;
  std::uint64_t written_ = 0;
};

}  // namespace forsmith::oracle
