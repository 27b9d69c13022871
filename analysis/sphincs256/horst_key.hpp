#pragma once

#include <memory>

#include "analysis/few_time_key.hpp"
#include "schemes/sphincs256/sphincs256.hpp"

namespace forsmith {

[[nodiscard]] std::unique_ptr<FewTimeKey> make_horst_key(const sphincs256::Sphincs256& scheme, ByteView public_key);

}  // namespace forsmith
