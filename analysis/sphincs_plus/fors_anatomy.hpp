#pragma once

#include "analysis/audit/anatomy.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

[[nodiscard]] std::unique_ptr<Anatomy> make_fors_anatomy(const sphincs_plus::SphincsPlus& scheme, ByteView public_key);

}  // namespace forsmith
