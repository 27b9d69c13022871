#pragma once

// Keccak with a byte for each bit position, holding that bit of eight rows. A word is four slices
// of 16 bytes: byte j of slice s is bit 4j + s. Rotating a word then renames its slices and rotates
// their bytes, one instruction where shifts take three, which removes a third of a round's work.

#include "schemes/kernels/keccak.hpp"
#include "schemes/kernels/planes.hpp"

namespace forsmith::kernels {
namespace {

constexpr auto sliced_keccak_constants = [] {
  std::array<std::array<std::uint8_t, 64>, keccak_rounds> constants{};
  for (std::size_t number = 0; number < keccak_rounds; ++number) {
    for (std::size_t bit = 0; bit < 64; ++bit) {
      if ((keccak_constants[number] >> bit & 1) != 0) {
        constants[number][bit % 4 * 16 + bit / 4] = 0xff;
      }
    }
  }
  return constants;
}();

struct SlicedKeccakState {
  using Parity = std::array<Vector, 5>;

  std::array<std::array<Vector, 25>, 4> words;
  std::array<Parity, 4> theta;  ///< what the next round adds to each column

  /// Must follow a change to the words. A round does it for the state that it writes.
  void prepare_theta() {
    set_theta([&](auto slice) FORSMITH_INLINE {
      const auto& own = words[slice];
      Parity parity;
      unroll<5>([&](auto x)
                    FORSMITH_INLINE { parity[x] = own[x] ^ own[x + 5] ^ own[x + 10] ^ own[x + 15] ^ own[x + 20]; });
      return parity;
    });
  }

  /// Writes the first `Rows` rows of the next state.
  template <std::size_t Rows>
  [[gnu::noinline]] void round(SlicedKeccakState& __restrict out, std::size_t number) const __restrict {
    const auto new_slice = [&](auto slice) FORSMITH_INLINE {
      // Iota touches only the bits 2^j - 1, and none of them is in slice 2.
      const Vector constant = slice == 2 ? Vector{} : load_twice(&sliced_keccak_constants[number][16 * slice]);
      return keccak_chi<Rows>(out.words[slice].data(), constant, [&](auto source) FORSMITH_INLINE {
        constexpr std::size_t bit = (decltype(slice)::value + 64 - keccak_offsets[source]) % 64;
        return rotate_halves<bit / 4>(words[bit % 4][source] ^ theta[bit % 4][source % 5]);
      });
    };
    if constexpr (Rows == 5) {
      out.set_theta(new_slice);
    } else {
      unroll<4>(new_slice);
    }
  }

 private:
  /// From the column parities that parity_of(slice) gives.
  template <class ParityOf>
  FORSMITH_INLINE void set_theta(ParityOf parity_of) {
    Parity below{};
    unroll<4>([&](auto slice) FORSMITH_INLINE {
      const Parity parity = parity_of(slice);
      unroll<5>([&](auto x) FORSMITH_INLINE { theta[slice][x] = parity[(x + 4) % 5] ^ below[(x + 1) % 5]; });
      unroll<5>([&](auto x) FORSMITH_INLINE { below[x] = parity[x]; });
    });
    unroll<5>([&](auto x) FORSMITH_INLINE { theta[0][x] ^= rotate_halves<15>(below[(x + 1) % 5]); });
  }
};

constexpr std::size_t doubled_source(std::size_t i) { return i / 16 * 16 + i % 16 / 2; }
constexpr std::size_t unzipped_source(std::size_t i) { return i / 16 * 16 + i % 8 * 2 + i % 16 / 8; }

class SlicedKeccak {
 public:
  static constexpr std::size_t lanes = plane_lanes;
  static constexpr std::size_t bytes = 200;

  static std::size_t rate(const BlockBatch& batch) { return batch.block_bytes; }

  /// Also takes in the chunks of the first block that all rows share, which need no transposing.
  void load(const BlockBatch& batch, const Sources<lanes>& starts) {
    for (std::size_t i = 0; i < 25; ++i) {
      std::uint64_t word = 0;
      if (batch.start_stride == 0) word = kernels::load<std::uint64_t>(batch.start + 8 * i);
      if (8 * i < batch.block_bytes && is_shared_at(batch, 8 * i)) {
        word ^= kernels::load<std::uint64_t>(batch.rows + 8 * i);
      }
      set_in_all_rows(i, word);
    }
    if (batch.start_stride == 0) return;
    for (std::size_t at = 0; at < bytes; at += 16) add_chunk(starts, 0, at, bytes);
  }

  void absorb(const BlockBatch& batch, const Sources<lanes>& rows, std::size_t offset) {
    for (std::size_t at = 0; at < batch.block_bytes; at += 16) {
      if (offset != 0 || !is_shared_at(batch, at)) add_chunk(rows, offset, at, batch.block_bytes);
    }
  }

  void update(const BlockBatch& /*batch*/, std::size_t needed) { permute(needed); }

  void store(const Targets<lanes>& outs, std::size_t offset, std::size_t size) const {
    for (std::size_t at = 0; at < size; at += 16) {
      const std::size_t first = at / 8;
      const std::size_t second = first == 24 ? first : first + 1;
      Planes planes;
      unroll<4>([&](auto slice) FORSMITH_INLINE {
        const Vector low = evens_then_odds(state_.words[slice][first]);
        const Vector high = evens_then_odds(state_.words[slice][second]);
        planes[slice] = zip_low<8>(low, high);
        planes[slice + 4] = zip_high<8>(low, high);
      });
      store_planes(outs, offset + at, planes, size - at);
    }
  }

 private:
  void permute(std::size_t needed) {
    state_.prepare_theta();
    for (std::size_t number = 0; number < keccak_rounds; number += 2) {
      state_.round<5>(spare_, number);
      if (needed <= keccak_front_bytes && number + 2 == keccak_rounds) {
        spare_.round<1>(state_, number + 1);
      } else {
        spare_.round<5>(state_, number + 1);
      }
    }
  }

  FORSMITH_INLINE static Vector evens_then_odds(Vector vector) { return pick_bytes<unzipped_source>(vector, vector); }

  FORSMITH_INLINE void set_in_all_rows(std::size_t index, std::uint64_t word) {
    using Bytes = ByteVector<sizeof(Vector)>::Type;
    const Vector doubled = pick_bytes<doubled_source>(Vector{} ^ word, Vector{});
    unroll<4>([&](auto slice) FORSMITH_INLINE {
      const Vector bits = Vector{} ^ (std::uint64_t{0x1001100110011001} << slice);
      state_.words[slice][index] = Vector(Bytes(doubled & bits) == Bytes(bits));
    });
  }

  /// XORs in bytes `at` to `at + 15` of a string that begins at `offset` and has `size` bytes.
  /// An odd last word is read as the upper half of a chunk.
  void add_chunk(const Sources<lanes>& rows, std::size_t offset, std::size_t at, std::size_t size) {
    const bool is_last = at + 16 > size;
    const std::size_t from = is_last ? at - 8 : at;
    const Planes planes = load_planes(rows, offset + from);
    unroll<4>([&](auto slice) FORSMITH_INLINE {
      Vector* words = &state_.words[slice][from / 8];
      if (!is_last) words[0] ^= zip_low<1>(planes[slice], planes[slice + 4]);
      words[1] ^= zip_high<1>(planes[slice], planes[slice + 4]);
    });
  }

  SlicedKeccakState state_;
  SlicedKeccakState spare_;
};

}  // namespace
}  // namespace forsmith::kernels
