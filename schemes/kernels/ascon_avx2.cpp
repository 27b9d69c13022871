#include "schemes/kernels/ascon.hpp"
#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel ascon_avx2{
    cascade<Sponge<Ascon<Vector, 2>, 5>, Sponge<Ascon<Vector>, 2>, Sponge<Ascon<std::uint64_t>>>,
    sieve_of<Ascon<Vector, 2>>};

}  // namespace forsmith::kernels
