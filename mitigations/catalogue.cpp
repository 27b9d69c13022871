#include "mitigations/catalogue.hpp"

#include "mitigations/patched_sphincs_plus.hpp"
#include "support/text.hpp"

namespace forsmith {

std::unique_ptr<Scheme> make_any_scheme(std::string_view spec, Backend backend) {
  const auto set = sphincs_plus::parse_parameters(SchemeSpec(spec));
  if (set && set->mitigation != sphincs_plus::Mitigation::none) {
    return std::make_unique<sphincs_plus::PatchedSphincsPlus>(*set, backend);
  }
  return make_scheme(spec, backend);
}

std::string shortest_spec(const Scheme& scheme) {
  const std::string full = scheme.name();
  const std::vector<std::string_view> halves = split(full, ':');
  std::string spec(halves.front());
  const std::string usual = make_any_scheme(spec)->name() + ',';
  const auto differs = [&](std::string_view pair) { return usual.find(std::string(pair) + ',') == std::string::npos; };
  bool height_differs = false;
  for (const std::string_view pair : halves.size() > 1 ? split(halves.back(), ',') : std::vector<std::string_view>()) {
    height_differs = height_differs || (pair.starts_with("h=") && differs(pair));
    // Given h alone, d would be chosen anew.
    if (differs(pair) || (height_differs && pair.starts_with("d=")))
      (spec += spec == halves.front() ? ':' : ',') += pair;
  }
  return spec;
}

}  // namespace forsmith
