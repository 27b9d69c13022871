#include "analysis/few_time_key.hpp"

#include <fmt/format.h>

#include "attack/few_time/key_kinds.hpp"
#include "support/errors.hpp"

namespace forsmith {

using sphincs256::Sphincs256;
using sphincs_plus::SphincsPlus;

bool has_few_time_keys(const Scheme& scheme) {
  return dynamic_cast<const SphincsPlus*>(&scheme) != nullptr || dynamic_cast<const Sphincs256*>(&scheme) != nullptr;
}

std::unique_ptr<FewTimeKey> make_few_time_key(const Scheme& scheme, ByteView public_key) {
  if (const auto* const fors = dynamic_cast<const SphincsPlus*>(&scheme)) {
    return make_fors_key(*fors, public_key);
  }
  if (const auto* const horst = dynamic_cast<const Sphincs256*>(&scheme)) {
    return make_horst_key(*horst, public_key);
  }
  throw InputError(fmt::format("{} has no few-time keys, so its signatures reveal no leaves", scheme.name()));
}

FewTimeShape few_time_shape(const Scheme& scheme) {
  return make_few_time_key(scheme, Bytes(scheme.sizes().public_key))->shape();
}

}  // namespace forsmith
