#include "schemes/kernels/simpira.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel simpira_f_arm_aes = pipelined_simpira<MaskedChains, 7>;
extern constinit const BlockKernel simpira_h_arm_aes = pipelined_simpira<MaskedParents, 4>;

}  // namespace forsmith::kernels
