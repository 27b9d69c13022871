#include "schemes/kernels/sha2.hpp"
#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel sha256_neon{cascade<Sha2<Vector32, 3>, Sha2<std::uint32_t>>,
                                               sieve_of<Sha2<Vector32, 3>>};
extern constinit const BlockKernel sha512_neon{cascade<Sha2<Vector>, Sha2<std::uint64_t>>, sieve_of<Sha2<Vector>>};

}  // namespace forsmith::kernels
