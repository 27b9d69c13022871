#include "schemes/kernels/skinny.hpp"

namespace forsmith::kernels {
namespace {

constexpr auto sbox = [] {
  std::array<std::uint8_t, 256> table{};
  for (unsigned cell = 0; cell < table.size(); ++cell) {
    std::array<unsigned, 8> bits{};
    for (unsigned bit = 0; bit < 8; ++bit) bits[bit] = cell >> bit;
    bits = skinny_sbox(bits);
    for (unsigned bit = 0; bit < 8; ++bit) table[cell] |= static_cast<std::uint8_t>((bits[bit] & 1) << bit);
  }
  return table;
}();

class Skinny {
 public:
  static constexpr std::size_t lanes = 1;
  static constexpr std::size_t bytes = 48;

  static std::size_t rate(const BlockBatch& /*batch*/) { return 16; }

  void load(const BlockBatch& /*batch*/, const Sources<1>& starts) { std::memcpy(state_.data(), starts[0], bytes); }

  void absorb(const BlockBatch& /*batch*/, const Sources<1>& rows, std::size_t offset) {
    state_[0] ^= kernels::load<Chunk>(rows[0] + offset);
  }

  void update(const BlockBatch& batch, std::size_t needed) {
    const auto constants = kernels::load<SkinnyUpdate>(batch.constants);
    if (needed <= sizeof(Grid)) {
      encrypt<1>(constants);
    } else {
      encrypt<3>(constants);
    }
  }

  void store(const Targets<1>& outs, std::size_t offset, std::size_t size) const {
    std::memcpy(outs[0] + offset, state_.data(), size);
  }

 private:
  /// A block, as its four rows.
  using Grid = std::array<std::uint32_t, 4>;

  FORSMITH_INLINE static std::uint32_t substitute(std::uint32_t row) {
    std::uint32_t result = 0;
    unroll<4>([&](auto i) FORSMITH_INLINE { result |= std::uint32_t{sbox[row >> (8 * i) & 0xff]} << (8 * i); });
    return result;
  }

  FORSMITH_INLINE static void round(Grid& grid, std::uint64_t key) {
    const std::uint32_t a = substitute(grid[0]) ^ static_cast<std::uint32_t>(key);
    const std::uint32_t b = std::rotl(substitute(grid[1]) ^ static_cast<std::uint32_t>(key >> 32), 8);
    const std::uint32_t c = std::rotl(substitute(grid[2]) ^ 2, 16);
    const std::uint32_t d = std::rotl(substitute(grid[3]), 24);
    grid = {a ^ c ^ d, a, b ^ c, a ^ c};
  }

  template <std::size_t Blocks>
  void encrypt(const SkinnyUpdate& constants) {
    constexpr std::uint64_t low_bits = 0x0101010101010101;
    auto [first, second, third] = state_;
    auto grids = kernels::load<std::array<Grid, Blocks>>(constants.blocks.data());
    for (std::size_t number = 0; number < constants.rounds; ++number) {
      if (number % 2 == 1) {
        second = (second << 1 & ~low_bits) | ((second >> 7 ^ second >> 5) & low_bits);
        third = (third >> 1 & ~(low_bits << 7)) | ((third << 7 ^ third << 1) & low_bits << 7);
      }
      const auto cells = std::bit_cast<SkinnyCells>(first ^ second ^ third);
      auto key = kernels::load<std::uint64_t>(skinny_constants[number].data());
      unroll<8>([&](auto i)
                    FORSMITH_INLINE { key ^= std::uint64_t{cells[skinny_key_cells[number % 16][i]]} << (8 * i); });
      unroll<Blocks>([&](auto i) FORSMITH_INLINE { round(grids[i], key); });
    }
    std::memcpy(state_.data(), grids.data(), sizeof grids);
  }

  std::array<Chunk, 3> state_;
};

}  // namespace

extern constinit const BlockKernel skinny_portable{cascade<Sponge<Skinny>>};

}  // namespace forsmith::kernels
