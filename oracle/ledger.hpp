#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "oracle/ledger/store.hpp"

namespace forsmith::oracle {

/// A request would cross the budget. It counted nothing.
class BudgetSpent : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct LedgerRules {
  std::optional<std::uint64_t> budget{};
  /// A hedged signer gives a new signature each time, so asking again counts again.
  bool count_repeats = false;
};

/// Every message that the oracle has answered for, and the count that its budget limits. Safe from any thread.
class Ledger {
 public:
  /// The most separate ranges of messages that a ledger of format 1 can hold. Other ledgers have no limit.
  static constexpr std::size_t most_ranges = MemoryStore::most_ranges;

  Ledger(const LedgerRules& rules, std::unique_ptr<LedgerStore> store) : rules_(rules), store_(std::move(store)) {}
  /// A ledger that ends with the process.
  explicit Ledger(const LedgerRules& rules);
  /// A ledger in one file of format 1, which `create` makes. `State` uses a DatabaseStore instead.
  Ledger(const LedgerRules& rules, std::filesystem::path file);
  static void create(const std::filesystem::path& file);

  /// Returns once the entry is on disk. Throws BudgetSpent, or EnvironmentError, and then nothing may be signed.
  void enter(const NumberedMessages& messages);
  void enter(ByteView message);

  [[nodiscard]] bool contains(ByteView message) const;
  [[nodiscard]] std::uint64_t queries() const;
  [[nodiscard]] const LedgerRules& rules() const { return rules_; }

 private:
  void enter(const MessageRange& range);
  /// Returns once this many entries are durable. One flush serves all the threads that wait.
  void flush(std::uint64_t entries);

  LedgerRules rules_;
  mutable std::mutex mutex_;
  std::unique_ptr<LedgerStore> store_;
  std::uint64_t entered_ = 0;

  std::mutex flush_mutex_;
  std::uint64_t flushed_ = 0;
  bool flush_failed_ = false;
};

}  // namespace forsmith::oracle
