#include "schemes/hashes/node_hashes.hpp"

#include <array>

namespace forsmith {
namespace kernels {
extern const BlockKernel chacha_f_portable, chacha_f_neon, chacha_f_avx2;
extern const BlockKernel chacha_h_portable, chacha_h_neon, chacha_h_avx2;
extern const BlockKernel chacha_stream_portable, chacha_stream_neon, chacha_stream_avx2;
extern const BlockKernel simpira_f_portable, simpira_f_arm_aes, simpira_f_aes_ni, simpira_f_vaes;
extern const BlockKernel simpira_h_portable, simpira_h_arm_aes, simpira_h_aes_ni, simpira_h_vaes;
}  // namespace kernels

namespace {

constexpr std::array chacha_f_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx2, &kernels::chacha_f_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::chacha_f_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::chacha_f_portable},
};

constexpr std::array chacha_h_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx2, &kernels::chacha_h_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::chacha_h_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::chacha_h_portable},
};

constexpr std::array chacha_stream_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx2, &kernels::chacha_stream_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::chacha_stream_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::chacha_stream_portable},
};

constexpr std::array simpira_f_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::vaes, &kernels::simpira_f_vaes},
    Build<BlockKernel>{Backend::aes_ni, &kernels::simpira_f_aes_ni},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::arm_aes, &kernels::simpira_f_arm_aes},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::simpira_f_portable},
};

constexpr std::array simpira_h_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::vaes, &kernels::simpira_h_vaes},
    Build<BlockKernel>{Backend::aes_ni, &kernels::simpira_h_aes_ni},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::arm_aes, &kernels::simpira_h_arm_aes},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::simpira_h_portable},
};

constexpr std::array<std::uint8_t, 64> zero_masks{};

constexpr HashFunction of_one_block(std::string_view name, std::size_t block_bytes, std::size_t digest_bytes) {
  return {.name = name,
          .block_bytes = block_bytes,
          .least_padding = 0,
          .pad = [](ByteSpan /*padding*/, std::uint64_t /*length*/) {},
          .digest_bytes = digest_bytes,
          .constants = zero_masks.data()};
}

constinit const HashPrimitive chacha_f(of_one_block("ChaCha12's F", 32, 32), chacha_f_builds, 0xc9daa3c7b103a094);
constinit const HashPrimitive chacha_h(of_one_block("ChaCha12's H", 64, 32), chacha_h_builds, 0xbafb577a8e886d90);
constinit const HashPrimitive chacha_block(of_one_block("ChaCha12", 32, 64), chacha_stream_builds, 0x2b4c6fe17e2c5053);
constinit const HashPrimitive simpira_f(of_one_block("Simpira's F", 32, 32), simpira_f_builds, 0xb55a8d3049948ce2);
constinit const HashPrimitive simpira_h(of_one_block("Simpira's H", 64, 32), simpira_h_builds, 0xbf015d44ee00fad4);

}  // namespace

NodeHashes chacha_nodes(Backend backend) { return {chacha_f.on(backend), chacha_h.on(backend)}; }
NodeHashes simpira_nodes(Backend backend) { return {simpira_f.on(backend), simpira_h.on(backend)}; }
HashFunction chacha_stream(Backend backend) { return chacha_block.on(backend); }
std::vector<Backend> chacha_backends() { return chacha_f.backends(); }
std::vector<Backend> simpira_backends() { return simpira_f.backends(); }

}  // namespace forsmith
