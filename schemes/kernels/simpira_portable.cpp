#include "schemes/kernels/simpira.hpp"

namespace forsmith::kernels {

extern constinit const BlockKernel simpira_f_portable{cascade<MaskedChains<Simpira<1>>>};
extern constinit const BlockKernel simpira_h_portable{cascade<MaskedParents<Simpira<1>>>};

}  // namespace forsmith::kernels
