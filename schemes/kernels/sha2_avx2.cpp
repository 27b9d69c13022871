#include "schemes/kernels/sha2.hpp"
#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel sha256_avx2{cascade<Sha2<Vector32, 3>, Sha2<std::uint32_t>>,
                                               sieve_of<Sha2<Vector32, 3>>};
extern constinit const BlockKernel sha512_avx2{cascade<Sha2<Vector, 3>, Sha2<std::uint64_t>>,
                                               sieve_of<Sha2<Vector, 3>>};

}  // namespace forsmith::kernels
