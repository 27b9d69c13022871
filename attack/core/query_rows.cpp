#include "attack/core/query_rows.hpp"

#include <algorithm>

namespace forsmith {

std::uint8_t* QueryRows::add(Bytes& data, std::uint64_t offset, const std::uint8_t* signature) const {
  data.resize(data.size() + row_bytes());
  std::uint8_t* const row = &data[data.size() - row_bytes()];
  store_big_endian(offset, row, offset_bytes);
  std::copy_n(signature, kept_bytes_, row + offset_bytes + note_bytes_);
  return row + offset_bytes;
}

std::size_t QueryRows::count(const Record& record) const {
  if (record.job.phase != Phase::query) return 0;
  if (record.data.size() % row_bytes() != 0) throw_damaged_record();
  return record.data.size() / row_bytes();
}

std::map<std::uint64_t, Bytes> QueryRows::signatures(const Wanted& wanted, const Transcript& transcript) const {
  std::map<std::uint64_t, Bytes> found;
  if (kept_bytes_ == 0) {
    transcript.oracle->require_fetches(wanted.size());
    for (const auto& [number, bytes] : wanted) found[number] = transcript.oracle->fetch(number, bytes);
    return found;
  }
  transcript.scan([&](const Record& record) {
    const Rows kept = rows(record).part(offset_bytes + note_bytes_, kept_bytes_);
    for (std::size_t row = 0; row < count(record); ++row) {
      const std::uint64_t number = query_number(record, row);
      if (wanted.contains(number)) found[number].assign(kept[row], kept[row] + kept_bytes_);
    }
  });
  if (found.size() != wanted.size()) throw_damaged_record();
  return found;
}

}  // namespace forsmith
