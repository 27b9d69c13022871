#pragma once

#include "mitigations/patched_sphincs_plus.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith {

[[nodiscard]] inline std::unique_ptr<Scheme> make_any_scheme(std::string_view spec,
                                                             Backend backend = Backend::fastest) {
  const auto set = sphincs_plus::parse_parameters(SchemeSpec(spec));
  if (set && set->mitigation != sphincs_plus::Mitigation::none) {
    return std::make_unique<sphincs_plus::PatchedSphincsPlus>(*set, backend);
  }
  return make_scheme(spec, backend);
}

}  // namespace forsmith
