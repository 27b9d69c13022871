#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/scheme.hpp"
#include "schemes/spec.hpp"

namespace forsmith {

/// Schemes that share their code, and are told apart by their names and parameters.
struct SchemeFamily {
  /// Its named sets.
  std::function<std::vector<std::string>()> names;
  /// Returns null for a name of another family.
  std::function<std::unique_ptr<Scheme>(const SchemeSpec&, Backend)> make;
};

/// Lets specs name the family's schemes. Call it before other threads make any scheme. Throws InputError if one of its
/// names is taken.
void register_scheme_family(SchemeFamily family);

/// Every named set.
[[nodiscard]] std::vector<std::string> scheme_names();

/// The scheme that `NAME[:key=value,...]` describes. Throws InputError if there is none.
[[nodiscard]] std::unique_ptr<Scheme> make_scheme(std::string_view spec, Backend backend = Backend::fastest);

/// The scheme's spec, without the values that its named set has anyway.
[[nodiscard]] std::string shortest_spec(const Scheme& scheme);

}  // namespace forsmith
