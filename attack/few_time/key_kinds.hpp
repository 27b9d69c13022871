#pragma once

#include "analysis/few_time_key.hpp"
#include "schemes/sphincs256/sphincs256.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

[[nodiscard]] std::unique_ptr<FewTimeKey> make_fors_key(const sphincs_plus::SphincsPlus& scheme, ByteView public_key);
[[nodiscard]] std::unique_ptr<FewTimeKey> make_horst_key(const sphincs256::Sphincs256& scheme, ByteView public_key);

}  // namespace forsmith
