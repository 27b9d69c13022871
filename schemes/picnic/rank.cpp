#include "schemes/picnic/rank.hpp"

#include <array>

namespace forsmith::picnic {
namespace {

/// The span of some rows. It clears four columns of a new row at a time, with one sum from a table.
class RowSpace {
 public:
  using Row = BitVector<256>;

  /// False if the row is in the span already.
  bool add(Row row) {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < row.words.size(); ++word) {
#pragma GCC unroll 16
      for (unsigned shift = 0; shift < 64; shift += 4) {
        Sums& sums = sums_[(16 * word) + (shift / 4)];
        const auto nibble = [&](const Row& of) { return of.words[word] >> shift & 15U; };
        const std::size_t value = nibble(row);
        if (nibble(sums[value]) == value) {
#pragma GCC unroll 4
          for (std::size_t i = word; i < row.words.size(); ++i) row.words[i] ^= sums[value].words[i];
          continue;
        }
        for (std::size_t known = 0; known < sums.size(); ++known) {
          if (nibble(sums[known]) == known) sums[known ^ value] = sums[known] ^ row;
        }
        return true;
      }
    }
    return false;
  }

 private:
  /// Sums of rows that are zero before a group of four columns, by their value in it. Zero where there is none.
  using Sums = std::array<Row, 16>;

  std::array<Sums, 64> sums_{};
};

}  // namespace

std::size_t rank_of(std::span<const BitVector<256>> rows) {
  RowSpace space;
  std::size_t rank = 0;
  for (const auto& row : rows) rank += space.add(row) ? 1 : 0;
  return rank;
}

}  // namespace forsmith::picnic
