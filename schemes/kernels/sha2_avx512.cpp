#include "schemes/kernels/sha2.hpp"

namespace forsmith::kernels {

extern const BlockKernel sha256_below_avx512, sha512_avx2;
extern constinit const BlockKernel sha256_avx512{widened<Sha2<WideVector32, 9>, &sha256_below_avx512>,
                                                 sieve_of<Sha2<WideVector32, 9>>};
extern constinit const BlockKernel sha512_avx512{widened<Sha2<WideVector, 2>, &sha512_avx2>,
                                                 sieve_of<Sha2<WideVector, 2>>};

}  // namespace forsmith::kernels
