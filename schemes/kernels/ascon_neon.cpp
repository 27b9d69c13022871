#include "schemes/kernels/ascon.hpp"
#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel ascon_neon{cascade<Sponge<Ascon<Vector, 2>, 3>, Sponge<Ascon<std::uint64_t>>>,
                                              sieve_of<Ascon<Vector, 2>>};

}  // namespace forsmith::kernels
