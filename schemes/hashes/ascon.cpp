#include "schemes/hashes/ascon.hpp"

#include <array>

namespace forsmith {
namespace kernels {
extern const BlockKernel ascon_portable, ascon_neon, ascon_avx2, ascon_avx512;
}  // namespace kernels

namespace {

constexpr std::array ascon_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx512, &kernels::ascon_avx512},
    Build<BlockKernel>{Backend::avx2, &kernels::ascon_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::ascon_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::ascon_portable},
};

/// The permutation of the initial value 00400c0000000100.
constexpr std::array<std::uint64_t, 5> ascon_initial_state = {
    0xee9398aadb67f03d, 0x8bb21831c60f1002, 0xb48a92db98d5da62, 0x43189921b8f8e3e8, 0x348fa5c9d525e140};

constinit const HashPrimitive ascon_primitive({.name = "Ascon-Hash",
                                               .state_bytes = 40,
                                               .block_bytes = 8,
                                               .pad = pad_with_top_bit,
                                               .initial = state_of_words(ascon_initial_state)},
                                              ascon_builds, 0x370f6fde53752ff9);

}  // namespace

HashFunction ascon_hash(Backend backend) { return ascon_primitive.on(backend); }
std::vector<Backend> ascon_backends() { return ascon_primitive.backends(); }

}  // namespace forsmith
