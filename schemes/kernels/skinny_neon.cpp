#include "schemes/kernels/skinny_sliced.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel skinny_neon{cascade<Sponge<SlicedSkinny, 1>>};

}  // namespace forsmith::kernels
