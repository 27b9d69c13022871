#include "schemes/kernels/chacha.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel chacha_f_avx2{
    cascade<MaskedChains<ChaCha<Vector32>, 2>, MaskedChains<ChaCha<std::uint32_t>>>};
extern constinit const BlockKernel chacha_h_avx2{
    cascade<MaskedParents<ChaCha<Vector32>, 2>, MaskedParents<ChaCha<std::uint32_t>>>};
extern constinit const BlockKernel chacha_stream_avx2{cascade<ChaChaStream<Vector32, 2>, ChaChaStream<std::uint32_t>>};

}  // namespace forsmith::kernels
