#include "schemes/kernels/keccak_sieve.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel keccak_avx2{
    cascade<Sponge<SlicedKeccak, 13>, Sponge<Keccak<Vector>, 2>, Sponge<Keccak<std::uint64_t>>>,
    sieve_of<SlicedKeccakSieve>};

}  // namespace forsmith::kernels
