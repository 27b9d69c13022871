#include "schemes/kernels/keccak.hpp"

namespace forsmith::kernels {

extern const BlockKernel keccak_avx2;
extern constinit const BlockKernel keccak_avx512{widened<Sponge<Keccak<WideVector>, 2>, &keccak_avx2>,
                                                 sieve_of<Keccak<WideVector>>};

}  // namespace forsmith::kernels
