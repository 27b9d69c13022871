#include "schemes/kernels/keccak_sieve.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel keccak_neon{cascade<Sponge<SlicedKeccak, 6>, Sponge<Keccak<std::uint64_t>>>,
                                               sieve_of<SlicedKeccakSieve>};

}  // namespace forsmith::kernels
