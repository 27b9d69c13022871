#include "schemes/kernels/simpira.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel simpira_f_aes_ni = pipelined_simpira<MaskedChains, 7>;
extern constinit const BlockKernel simpira_h_aes_ni = pipelined_simpira<MaskedParents, 4>;

}  // namespace forsmith::kernels
