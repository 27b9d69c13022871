#include "schemes/kernels/ascon.hpp"

namespace forsmith::kernels {

extern const BlockKernel ascon_avx2;
extern constinit const BlockKernel ascon_avx512{widened<Sponge<Ascon<WideVector, 2>, 5>, &ascon_avx2>,
                                                sieve_of<Ascon<WideVector, 2>>};

}  // namespace forsmith::kernels
