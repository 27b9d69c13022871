#include "schemes/kernels/haraka_sieve.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel haraka256_aes_ni = haraka_digest<2, 4>;
extern constinit const BlockKernel haraka512_aes_ni = haraka_digest<4, 2>;
extern constinit const BlockKernel haraka_sponge_aes_ni{haraka_sponge<2>, sieve_of<HarakaSieve<4>>};

}  // namespace forsmith::kernels
