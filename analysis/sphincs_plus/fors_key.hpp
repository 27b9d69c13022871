#pragma once

#include <memory>

#include "analysis/few_time_key.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

[[nodiscard]] std::unique_ptr<FewTimeKey> make_fors_key(const sphincs_plus::SphincsPlus& scheme, ByteView public_key);

}  // namespace forsmith
