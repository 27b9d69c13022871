#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "schemes/message.hpp"
#include "support/files.hpp"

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

/// Every message that the oracle has answered for. A message is a label and a number, so a run of any length is one
/// range, and memory does not grow with it. Safe from any thread.
class Ledger {
 public:
  static constexpr std::size_t most_ranges = std::size_t{1} << 24U;

  explicit Ledger(const LedgerRules& rules) : rules_(rules) {}
  /// Kept in a file, which must exist; see `create`.
  Ledger(const LedgerRules& rules, std::filesystem::path file);
  static void create(const std::filesystem::path& file);

  /// Returns once the entry is on disk. Throws BudgetSpent, or EnvironmentError, and then nothing may be signed.
  void enter(const NumberedMessages& messages);
  void enter(ByteView message);

  [[nodiscard]] bool contains(ByteView message) const;
  [[nodiscard]] std::uint64_t queries() const;
  [[nodiscard]] const LedgerRules& rules() const { return rules_; }

 private:
  using LabelHash = std::array<std::uint8_t, 32>;
  struct Range {
    LabelHash label;
    std::uint64_t first;
    std::uint64_t end;
  };
  /// From a range's label and end, to its first number.
  using Ranges = std::map<std::pair<LabelHash, std::uint64_t>, std::uint64_t>;

  [[nodiscard]] static Range range_of(ByteView message);
  [[nodiscard]] std::uint64_t count_new(const Range& range) const;
  void enter(const Range& range);
  void merge(Range range);
  void load();
  void append_entry(const Range& range, std::uint64_t charge);
  void flush(std::uint64_t size);

  LedgerRules rules_;
  mutable std::mutex mutex_;
  Ranges ranges_;
  std::uint64_t queries_ = 0;

  std::filesystem::path path_;
  FileDescriptor file_;
  std::uint64_t written_ = 0;
  std::mutex flush_mutex_;
  std::uint64_t flushed_ = 0;
  bool flush_failed_ = false;
};

}  // namespace forsmith::oracle
