#include "schemes/kernels/ascon.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel ascon_portable{cascade<Sponge<Ascon<std::uint64_t>>>,
                                                  sieve_of<Ascon<std::uint64_t>>};

}  // namespace forsmith::kernels
