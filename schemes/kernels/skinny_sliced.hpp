#pragma once

// SKINNY-tk3-Hash on bit planes. A cell is a byte of each plane, so ShiftRows and MixColumns are
// byte shuffles, and an LFSR step renames the planes.

#include "schemes/kernels/planes.hpp"
#include "schemes/kernels/skinny.hpp"

namespace forsmith::kernels {
namespace {

class SlicedSkinny {
 public:
  static constexpr std::size_t lanes = plane_lanes;
  static constexpr std::size_t bytes = 48;

  static std::size_t rate(const BlockBatch& /*batch*/) { return 16; }

  void load(const BlockBatch& /*batch*/, const Sources<lanes>& starts) {
    for (std::size_t i = 0; i < 3; ++i) state_[i] = load_planes(starts, 16 * i);
  }

  void absorb(const BlockBatch& /*batch*/, const Sources<lanes>& rows, std::size_t offset) {
    const Planes block = load_planes(rows, offset);
    for (std::size_t bit = 0; bit < 8; ++bit) state_[0][bit] ^= block[bit];
  }

  void update(const BlockBatch& batch, std::size_t needed) {
    const auto constants = kernels::load<SkinnyUpdate>(batch.constants);
    expand_key(constants.rounds);
    for (std::size_t i = 0; 16 * i < needed; ++i) state_[i] = encrypt(&constants.blocks[16 * i], constants.rounds);
  }

  void store(const Targets<lanes>& outs, std::size_t offset, std::size_t size) const {
    for (std::size_t at = 0; at < size; at += 16) {
      store_planes(outs, offset + at, state_[at / 16], size - at);
    }
  }

 private:
  static constexpr std::uint8_t zero = 0x80;

  /// The constants have four bits a cell.
  static constexpr auto constant_planes = [] {
    std::array<std::array<SkinnyCells, 4>, SkinnyUpdate::most_rounds> planes{};
    for (std::size_t round = 0; round < SkinnyUpdate::most_rounds; ++round) {
      for (std::size_t i = 0; i < 64; ++i) {
        planes[round][i / 16][i % 16] = (skinny_constants[round][i % 16] >> (i / 16) & 1) != 0 ? 0xff : 0;
      }
    }
    return planes;
  }();

  /// After ShiftRows, MixColumns makes the rows (a, b, c, d) into the sum of these three terms.
  static constexpr auto mixing_terms = [] {
    constexpr std::array<std::array<std::size_t, 4>, 3> rows{{{0, 0, 1, 0}, {2, zero, 2, 2}, {3, zero, zero, zero}}};
    std::array<SkinnyCells, 3> terms{};
    for (std::size_t term = 0; term < 3; ++term) {
      for (std::size_t i = 0; i < 16; ++i) {
        const std::size_t row = rows[term][i / 4];
        terms[term][i] = row == zero ? zero : static_cast<std::uint8_t>(4 * row + (i + 4 - row) % 4);
      }
    }
    return terms;
  }();

  void expand_key(std::size_t rounds) {
    constexpr SkinnyCells lower_rows{0, 0, 0, 0, 0, 0, 0, 0, zero, zero, zero, zero, zero, zero, zero, zero};
    Planes second = state_[1];
    Planes third = state_[2];
    const auto set_round_key = [&](std::size_t round) FORSMITH_INLINE {
      const Vector cells = load_twice(skinny_key_cells[round % 16].data()) | load_twice(lower_rows.data());
      unroll<8>([&](auto bit) FORSMITH_INLINE {
        Vector key = shuffle_halves(state_[0][bit] ^ second[bit] ^ third[bit], cells);
        if constexpr (bit < 4) key ^= load_twice(constant_planes[round][bit].data());
        round_keys_[round][bit] = key;
      });
    };
    for (std::size_t round = 0; round < rounds; round += 2) {
      set_round_key(round);
      second = {second[7] ^ second[5], second[0], second[1], second[2], second[3], second[4], second[5], second[6]};
      third = {third[1], third[2], third[3], third[4], third[5], third[6], third[7], third[0] ^ third[6]};
      set_round_key(round + 1);
    }
  }

  /// The same plaintext in every lane.
  [[nodiscard]] Planes encrypt(const std::uint8_t* plaintext, std::size_t rounds) const {
    Planes block;
    block.fill(load_twice(plaintext));
    transpose_bits(block);
    for (std::size_t round = 0; round < rounds; ++round) {
      const Planes& key = round_keys_[round];
      const Planes substituted = skinny_sbox(block);
      unroll<8>([&](auto bit) FORSMITH_INLINE {
        const Vector plane = substituted[bit] ^ key[bit];
        block[bit] = shuffle_halves(plane, load_twice(mixing_terms[0].data())) ^
                     shuffle_halves(plane, load_twice(mixing_terms[1].data())) ^
                     shuffle_halves(plane, load_twice(mixing_terms[2].data()));
      });
    }
    return block;
  }

  std::array<Planes, 3> state_;
  std::array<Planes, SkinnyUpdate::most_rounds> round_keys_;
};

}  // namespace
}  // namespace forsmith::kernels
