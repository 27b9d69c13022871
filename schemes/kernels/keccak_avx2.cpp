#include "schemes/kernels/keccak.hpp"

namespace forsmith {

using FourWords = std::uint64_t __attribute__((vector_size(32)));
extern constinit const BlockKernels keccak_avx2{keccak::absorb, keccak::finish<FourWords>};

}  // namespace forsmith
