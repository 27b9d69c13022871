#pragma once

#include "analysis/audit/anatomy.hpp"
#include "schemes/sphincs256/sphincs256.hpp"

namespace forsmith {

[[nodiscard]] std::unique_ptr<Anatomy> make_horst_anatomy(const sphincs256::Sphincs256& scheme, ByteView public_key);

}  // namespace forsmith
