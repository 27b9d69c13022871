#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "schemes/message.hpp"
#include "support/interface.hpp"

namespace forsmith::oracle {

/// The messages that are one label followed by a number from `first` up to, but not including, `end`. Every message
/// can be written so, since its last five bytes are read as the number.
struct MessageRange {
  using LabelHash = std::array<std::uint8_t, 32>;

  LabelHash label{};
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  [[nodiscard]] static MessageRange of(ByteView message);
  [[nodiscard]] static MessageRange of(const NumberedMessages& messages);

  [[nodiscard]] std::uint64_t size() const { return end - first; }
};

/// Where a ledger keeps its messages and its count. The ledger makes one call at a time, except to `flush`. A store
/// that finds itself damaged throws EnvironmentError.
class LedgerStore : public Interface {
 public:
  /// The sum of all charges.
  [[nodiscard]] virtual std::uint64_t queries() const = 0;
  /// How many of these messages it does not hold.
  [[nodiscard]] virtual std::uint64_t count_new(const MessageRange& range) const = 0;
  /// If this throws, the store is as it was.
  virtual void add(const MessageRange& range, std::uint64_t charge) = 0;
  /// Returns once all that was added before the call would survive a power cut.
  virtual void flush() = 0;
};

/// A store that is all in memory.
class MemoryStore : public LedgerStore {
 public:
  /// This many take about 1.5 GiB.
  static constexpr std::size_t most_ranges = std::size_t{1} << 24U;
  /// From a range's label and end, to its first number. Ranges neither overlap nor touch.
  using Ranges = std::map<std::pair<MessageRange::LabelHash, std::uint64_t>, std::uint64_t>;

  [[nodiscard]] std::uint64_t queries() const override { return queries_; }
  [[nodiscard]] std::uint64_t count_new(const MessageRange& range) const override;
  void add(const MessageRange& range, std::uint64_t charge) override;
  void flush() override {}

  [[nodiscard]] const Ranges& ranges() const { return ranges_; }

 protected:
  void require_room() const;
  void merge(MessageRange range, std::uint64_t charge);

 private:
  Ranges ranges_;
  std::uint64_t queries_ = 0;
};

}  // namespace forsmith::oracle
