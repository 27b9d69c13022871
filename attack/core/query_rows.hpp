#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>

#include "analysis/models/footprint.hpp"
#include "attack/core/attack.hpp"

namespace forsmith {

/// The packed rows of a query record. Each has the query's offset in its job, a note by the attack, and the whole
/// signature if the oracle could not give it again.
class QueryRows {
 public:
  /// How much of each query's signature is wanted.
  using Wanted = std::map<std::uint64_t, std::size_t>;

  static constexpr std::size_t offset_bytes = row_offset_bytes;

  /// `kept_bytes` is the size of a signature, or 0 if none are kept.
  QueryRows(std::size_t note_bytes, std::size_t kept_bytes) : note_bytes_(note_bytes), kept_bytes_(kept_bytes) {}

  [[nodiscard]] std::size_t row_bytes() const { return offset_bytes + note_bytes_ + kept_bytes_; }

  /// Adds a row, and returns the room for its note.
  [[nodiscard]] std::uint8_t* add(Bytes& data, std::uint64_t offset, const std::uint8_t* signature) const;

  [[nodiscard]] std::size_t count(const Record& record) const;
  [[nodiscard]] Rows notes(const Record& record) const { return rows(record).part(offset_bytes, note_bytes_); }
  [[nodiscard]] std::uint64_t query_number(const Record& record, std::size_t row) const {
    return record.job.range.first + load_big_endian(rows(record)[row], offset_bytes);
  }
  /// Calls `visit(query, note)` with the query number and the note of each row. A search record has no rows.
  template <class Visit>
  void for_each_note(const Record& record, const Visit& visit) const {
    const std::size_t row_count = count(record);
    const Rows all = notes(record);
    for (std::size_t row = 0; row < row_count; ++row) visit(query_number(record, row), ByteView(all[row], all.bytes));
  }

  /// The wanted signatures, by query number. They come from the records if they were kept, else from the oracle.
  [[nodiscard]] std::map<std::uint64_t, Bytes> signatures(const Wanted& wanted, const Transcript& transcript) const;

 private:
  [[nodiscard]] Rows rows(const Record& record) const { return packed(record.data.data(), row_bytes()); }

  std::size_t note_bytes_;
  std::size_t kept_bytes_;
};

}  // namespace forsmith
