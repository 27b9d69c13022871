#include "schemes/kernels/haraka_sieve.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel haraka256_portable{cascade<HarakaDigest<Haraka<2, 1>, 1>>};
extern constinit const BlockKernel haraka512_portable{cascade<HarakaDigest<Haraka<4, 1>, 1>>};
extern constinit const BlockKernel haraka_sponge_portable{cascade<Sponge<Haraka<4, 1>>>, sieve_of<HarakaSieve<1>>};

}  // namespace forsmith::kernels
