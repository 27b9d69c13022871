#include "schemes/kernels/blake.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel blake256_portable{cascade<Blake<std::uint32_t>>};
extern constinit const BlockKernel blake512_portable{cascade<Blake<std::uint64_t>>};

}  // namespace forsmith::kernels
