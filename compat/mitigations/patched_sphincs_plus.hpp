#pragma once

#include "internal/mitigations/patch.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith::sphincs_plus {

class PatchedSphincsPlus final : public SphincsPlus {
 public:
  PatchedSphincsPlus(const Parameters& patched, Backend backend)
      : SphincsPlus(patched, backend), same_(patched, backend) {}

  static constexpr Position fors_position = Patch::fors_position;

  [[nodiscard]] const Scheme& specification() const override { return same_; }

  void instance_fields(const PublicKey& key, Rows selectors, std::size_t count, std::uint8_t* out) const {
    Patch::instance_fields(key, selectors, count, {out, count * layout().instance_bytes()});
  }

 private:
  SphincsPlus same_;
};

}  // namespace forsmith::sphincs_plus
