#include "schemes/kernels/keccak.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel keccak_portable{cascade<Sponge<Keccak<std::uint64_t>>>,
                                                   sieve_of<Keccak<std::uint64_t>>};

}  // namespace forsmith::kernels
