#include "schemes/kernels/skinny_sliced.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel skinny_avx2{cascade<Sponge<SlicedSkinny, 1>>};

}  // namespace forsmith::kernels
