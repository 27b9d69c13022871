#include "schemes/hashes/skinny.hpp"

#include <array>
#include <bit>

#include "schemes/kernels/skinny_update.hpp"

namespace forsmith {
namespace kernels {
extern const BlockKernel skinny_portable, skinny_neon, skinny_avx2;
}  // namespace kernels

namespace {

constexpr std::array skinny_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx2, &kernels::skinny_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::skinny_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::skinny_portable},
};

constexpr std::array<std::uint64_t, 3> skinny_initial_state = {0, 0, 0x8000000000000000};

/// Block i is the byte i, then zeros.
constexpr auto skinny_hash_update = [] {
  SkinnyUpdate update;
  for (std::uint8_t i = 0; i < 3; ++i) update.blocks.at(16U * i) = i;
  return std::bit_cast<std::array<std::uint8_t, sizeof update>>(update);
}();

constinit const HashPrimitive skinny_primitive({.name = "SKINNY-tk3-Hash",
                                                .state_bytes = 48,
                                                .block_bytes = 16,
                                                .pad = pad_with_top_bit,
                                                .initial = state_of_words(skinny_initial_state),
                                                .constants = skinny_hash_update.data()},
                                               skinny_builds, 0x45d541e641dced30);

}  // namespace

HashFunction skinny_hash(Backend backend) { return skinny_primitive.on(backend); }
std::vector<Backend> skinny_backends() { return skinny_primitive.backends(); }

}  // namespace forsmith
