#include "schemes/kernels/blake.hpp"
#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel blake256_avx2{cascade<Blake<Vector32, 2>, Blake<std::uint32_t>>};
extern constinit const BlockKernel blake512_avx2{cascade<Blake<Vector, 2>, Blake<std::uint64_t>>};

}  // namespace forsmith::kernels
