#include "schemes/hashes/shake.hpp"

#include <array>

namespace forsmith {
namespace kernels {
extern const BlockKernel keccak_portable, keccak_neon, keccak_avx2, keccak_avx512;
}  // namespace kernels

namespace {

constexpr std::array keccak_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx512, &kernels::keccak_avx512},
    Build<BlockKernel>{Backend::avx2, &kernels::keccak_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::keccak_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::keccak_portable},
};

constexpr HashFunction shake(std::string_view name, std::size_t rate) {
  return {.name = name, .state_bytes = 200, .block_bytes = rate, .pad = pad_like_shake};
}

constinit const HashPrimitive shake128_primitive(shake("SHAKE128", 168), keccak_builds, 0x9126e26cec7314cb);
constinit const HashPrimitive shake256_primitive(shake("SHAKE256", 136), keccak_builds, 0x3fd7dd5a5b8c9767);

}  // namespace

HashFunction shake128(Backend backend) { return shake128_primitive.on(backend); }
HashFunction shake256(Backend backend) { return shake256_primitive.on(backend); }
std::vector<Backend> shake_backends() { return shake256_primitive.backends(); }

}  // namespace forsmith
