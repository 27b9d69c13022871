#include "schemes/kernels/sha2.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel sha256_portable{cascade<Sha2<std::uint32_t>>, sieve_of<Sha2<std::uint32_t>>};
extern constinit const BlockKernel sha512_portable{cascade<Sha2<std::uint64_t>>, sieve_of<Sha2<std::uint64_t>>};

}  // namespace forsmith::kernels
