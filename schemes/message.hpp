#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "support/bytes.hpp"
#include "support/rows.hpp"

namespace forsmith {

/// Bytes to sign or verify, which need not fit in memory and can be read more than once.
class Message {
 public:
  using Sink = std::function<void(ByteView piece)>;
  using Reader = std::function<void(const Sink&)>;

  /// Borrows the bytes.
  Message(ByteView bytes = {}) : body_(bytes), size_(bytes.size()) {}  // NOLINT(*-explicit-*)
  Message(const Bytes& bytes) : Message(ByteView(bytes)) {}            // NOLINT(*-explicit-*)
  /// Each call of `reader` passes the same `size` bytes to its sink, in pieces.
  Message(std::uint64_t size, Reader reader) : reader_(std::move(reader)), size_(size) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Message prefixed(ByteView prefix) const;
  /// A copy of the whole, for code that cannot stream.
  [[nodiscard]] Bytes bytes() const;

  template <class Visit>
  void read(const Visit& visit) const {
    if (!prefix_.empty()) visit(ByteView(prefix_));
    if (!body_.empty()) visit(body_);
    if (reader_) reader_(visit);
  }

 private:
  Bytes prefix_;
  ByteView body_;
  Reader reader_;
  std::uint64_t size_;
};

/// Message i is `head` followed by `tails[i]`.
struct MessageBatch {
  const Message* head = nullptr;
  Rows tails{};
  std::size_t count = 1;

  [[nodiscard]] Bytes operator[](std::size_t row) const;
};

/// The messages `label ‖ i` for `count` values of i from `first`, with i in 5 big-endian bytes.
struct NumberedMessages {
  static constexpr std::size_t number_bytes = 5;
  static constexpr std::uint64_t numbers_per_label = std::uint64_t{1} << (8 * number_bytes);
  static constexpr std::size_t batch_size = 256;

  ByteView label;
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  [[nodiscard]] Bytes operator[](std::uint64_t offset) const;

  /// Visits them in order, in batches that differ only in their last byte. `framed_label` is the label as the scheme
  /// hashes it.
  void for_each_batch(const Message& framed_label,
                      const std::function<void(std::size_t offset, const MessageBatch&)>& visit) const;
};

}  // namespace forsmith
