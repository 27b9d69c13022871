#include "schemes/catalogue.hpp"

#include <fmt/format.h>

#include <array>

#include "schemes/picnic/picnic.hpp"
#include "schemes/spec.hpp"
#include "schemes/sphincs256/sphincs256.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

struct CatalogueEntry {
  std::vector<std::string> (*names)();
  /// Null for a name of another family.
  std::unique_ptr<Scheme> (*make)(const SchemeSpec&, Backend);
};

constexpr std::array catalogue = {
    CatalogueEntry{sphincs_plus::set_names, sphincs_plus::make},
    CatalogueEntry{sphincs256::set_names, sphincs256::make},
    CatalogueEntry{picnic::set_names, picnic::make},
};

}  // namespace

std::vector<std::string> scheme_names() {
  std::vector<std::string> names;
  for (const CatalogueEntry& entry : catalogue) {
    for (std::string& name : entry.names()) names.push_back(std::move(name));
  }
  return names;
}

std::unique_ptr<Scheme> make_scheme(std::string_view spec, Backend backend) {
  const SchemeSpec parsed(spec);
  for (const CatalogueEntry& entry : catalogue) {
    if (auto scheme = entry.make(parsed, backend)) return scheme;
  }
  throw InputError(fmt::format("unknown scheme '{}'; did you mean '{}'? ('forsmith schemes' lists them all)",
                               printable(parsed.name()), nearest_name(parsed.name(), scheme_names())));
}

}  // namespace forsmith
