#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "schemes/hashes/hash_function.hpp"
#include "schemes/message.hpp"
#include "support/rows.hpp"

namespace forsmith {

/// One part of every message in a batch: a string for each row, or one for all.
struct Column {
  Column(Rows strided) : rows(strided) {}                 // NOLINT(*-explicit-*)
  Column(ByteView bytes) : rows(repeated(bytes)) {}       // NOLINT(*-explicit-*)
  Column(const Bytes& bytes) : rows(repeated(bytes)) {}   // NOLINT(*-explicit-*)
  Column(const Message* streamed) : message(streamed) {}  // NOLINT(*-explicit-*)

  [[nodiscard]] std::size_t bytes() const { return message != nullptr ? message->size() : rows.bytes; }

  Rows rows{};
  const Message* message = nullptr;
};

/// Hashes many messages of one length at once. What they all start with is absorbed only once.
class RowHash {
 public:
  explicit RowHash(const HashFunction& function) : function_(function) {}

  /// Adds bytes that every later message starts with.
  RowHash& absorb(ByteView bytes);

  /// `out[i]` becomes the hash of what was absorbed, followed by row i of each column. It may overwrite that row.
  void hash(std::span<const Column> columns, OutRows out, std::size_t count) const;
  void hash(std::initializer_list<Column> columns, OutRows out, std::size_t count) const {
    hash(std::span(columns), out, count);
  }
  /// The hash of one message.
  [[nodiscard]] Bytes digest(std::initializer_list<Column> columns, std::size_t bytes) const;

  /// Hash chains: `steps[i]` times, replaces `nodes[i]` with the hash of the columns followed by it, and adds one to
  /// the columns' last byte. `steps` is in falling order.
  void iterate(std::initializer_list<Column> columns, OutRows nodes, std::span<const unsigned> steps) const;

 private:
  class Stage;
  static constexpr std::size_t largest_block = 168;

  /// A batch that continues from what was absorbed. The caller fills in its rows and its output.
  [[nodiscard]] BlockBatch batch(std::size_t blocks) const;
  void absorb_blocks(const std::uint8_t* blocks, std::size_t count);

  /// Its initial state moves on as blocks are absorbed.
  HashFunction function_;
  std::array<std::uint8_t, largest_block> pending_{};
  std::size_t pending_bytes_ = 0;
  std::uint64_t absorbed_ = 0;
};

}  // namespace forsmith
