#include "schemes/kernels/chacha.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel chacha_f_portable{cascade<MaskedChains<ChaCha<std::uint32_t>>>};
extern constinit const BlockKernel chacha_h_portable{cascade<MaskedParents<ChaCha<std::uint32_t>>>};
extern constinit const BlockKernel chacha_stream_portable{cascade<ChaChaStream<std::uint32_t>>};

}  // namespace forsmith::kernels
