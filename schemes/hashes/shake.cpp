#include "schemes/hashes/shake.hpp"

#include <array>

namespace forsmith {

extern const BlockKernels keccak_portable;
extern const BlockKernels keccak_avx2;

namespace {

constexpr std::array keccak_builds = {
#ifdef __x86_64__
    Build<BlockKernels>{Backend::avx2, &keccak_avx2},
#endif
    Build<BlockKernels>{Backend::portable, &keccak_portable},
};

void pad_shake(ByteSpan padding, std::uint64_t /*length*/) {
  padding.front() = 0x1f;
  padding.back() |= 0x80U;
}

HashFunction shake(std::size_t rate, Backend backend) {
  return {.kernels = choose_build<BlockKernels>(keccak_builds, backend).table, .block_bytes = rate, .pad = pad_shake};
}

}  // namespace

HashFunction shake128(Backend backend) { return shake(168, backend); }
HashFunction shake256(Backend backend) { return shake(136, backend); }
std::vector<Backend> shake_backends() { return runnable_backends<BlockKernels>(keccak_builds); }

}  // namespace forsmith
