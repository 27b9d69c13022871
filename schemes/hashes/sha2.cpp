#include "schemes/hashes/sha2.hpp"

#include <array>

#include "schemes/kernels/sha2_constants.hpp"

namespace forsmith {
namespace kernels {
extern const BlockKernel sha256_portable, sha256_neon, sha256_avx2, sha256_sha_ni, sha256_avx512;
extern const BlockKernel sha512_portable, sha512_neon, sha512_avx2, sha512_avx512;
}  // namespace kernels

namespace {

constexpr std::array sha256_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx512, &kernels::sha256_avx512},
    Build<BlockKernel>{Backend::sha_ni, &kernels::sha256_sha_ni},
    Build<BlockKernel>{Backend::avx2, &kernels::sha256_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::sha256_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::sha256_portable},
};

constexpr std::array sha512_builds = {
#if defined(__x86_64__)
    Build<BlockKernel>{Backend::avx512, &kernels::sha512_avx512},
    Build<BlockKernel>{Backend::avx2, &kernels::sha512_avx2},
#elif defined(__aarch64__)
    Build<BlockKernel>{Backend::neon, &kernels::sha512_neon},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::sha512_portable},
};

void pad_sha2(ByteSpan padding, std::uint64_t length) {
  padding.front() = 0x80;
  store_big_endian(8 * length, padding.last(8).data(), 8);
}

constexpr HashFunction sha2(std::string_view name, std::size_t word_bytes) {
  return {.name = name,
          .state_bytes = 8 * word_bytes,
          .block_bytes = 16 * word_bytes,
          .least_padding = 1 + 2 * word_bytes,
          .pad = pad_sha2,
          .digest_bytes = 8 * word_bytes,
          .initial = state_of_words(kernels::sha2_initial_state, word_bytes)};
}

constinit const HashPrimitive sha256_primitive(sha2("SHA-256", 4), sha256_builds, 0x3fa6dca1544bb585);
constinit const HashPrimitive sha512_primitive(sha2("SHA-512", 8), sha512_builds, 0xfb34ea94ec286e0e);

}  // namespace

namespace kernels {
/// For batches too small to fill AVX-512's lanes. Only some processors that have it also have the SHA instructions.
extern constinit const BlockKernel sha256_below_avx512{[](const BlockBatch& batch) {
  static const BlockKernel* const best = choose_build<BlockKernel>(sha256_builds, Backend::sha_ni).table;
  best->hash(batch);
}};
}  // namespace kernels

HashFunction sha256(Backend backend) { return sha256_primitive.on(backend); }
HashFunction sha512(Backend backend) { return sha512_primitive.on(backend); }
std::vector<Backend> sha2_backends() { return sha256_primitive.backends(); }

}  // namespace forsmith
