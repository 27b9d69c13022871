#include "schemes/hashes/blake.hpp"

#include <array>

#include "schemes/kernels/sha2_constants.hpp"

namespace forsmith {
namespace kernels {
extern const BlockKernel blake256_portable, blake256_avx2;
extern const BlockKernel blake512_portable, blake512_avx2;
}  // namespace kernels

namespace {

constexpr std::array blake256_builds = {
#ifdef __x86_64__
    Build<BlockKernel>{Backend::avx2, &kernels::blake256_avx2},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::blake256_portable},
};

constexpr std::array blake512_builds = {
#ifdef __x86_64__
    Build<BlockKernel>{Backend::avx2, &kernels::blake512_avx2},
#endif
    Build<BlockKernel>{Backend::portable, &kernels::blake512_portable},
};

template <std::size_t WordBytes>
void pad_blake(ByteSpan padding, std::uint64_t length) {
  padding.front() = 0x80;
  padding.last(1 + 2 * WordBytes).front() |= 1U;
  store_big_endian(8 * length, padding.last(8).data(), 8);
}

template <std::size_t WordBytes>
constexpr HashFunction blake(std::string_view name) {
  return {.name = name,
          .state_bytes = 8 * WordBytes + sizeof(std::uint64_t),
          .block_bytes = 16 * WordBytes,
          .least_padding = 1 + 2 * WordBytes,
          .pad = pad_blake<WordBytes>,
          .digest_bytes = 8 * WordBytes,
          .initial = state_of_words(kernels::sha2_initial_state, WordBytes)};
}

constinit const HashPrimitive blake256_primitive(blake<4>("BLAKE-256"), blake256_builds, 0x089870d7470f7c74);
constinit const HashPrimitive blake512_primitive(blake<8>("BLAKE-512"), blake512_builds, 0xeb7f7a0b0fdcf181);

}  // namespace

HashFunction blake256(Backend backend) { return blake256_primitive.on(backend); }
HashFunction blake512(Backend backend) { return blake512_primitive.on(backend); }

}  // namespace forsmith
