#include "schemes/kernels/keccak.hpp"

namespace forsmith {

extern constinit const BlockKernels keccak_portable{keccak::absorb, keccak::finish<std::uint64_t>};

}  // namespace forsmith
