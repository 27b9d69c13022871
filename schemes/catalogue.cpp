#include "schemes/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schemes/picnic/picnic.hpp"
#include "schemes/spec.hpp"
#include "schemes/sphincs256/sphincs256.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

std::vector<SchemeFamily>& scheme_families() {
  static std::vector<SchemeFamily> families = {
      {sphincs_plus::set_names, sphincs_plus::make},
      {sphincs256::set_names, sphincs256::make},
      {picnic::set_names, picnic::make},
  };
  return families;
}

}  // namespace

void register_scheme_family(SchemeFamily family) {
  const std::vector<std::string> taken = scheme_names();
  for (const std::string& name : family.names()) {
    if (std::ranges::count(taken, name) > 0)
      throw InputError(fmt::format("the scheme '{}' is already registered", name));
  }
  scheme_families().push_back(std::move(family));
}

std::vector<std::string> scheme_names() {
  std::vector<std::string> names;
  for (const SchemeFamily& family : scheme_families()) {
    for (std::string& name : family.names()) names.push_back(std::move(name));
  }
  return names;
}

std::unique_ptr<Scheme> make_scheme(std::string_view spec, Backend backend) {
  const SchemeSpec parsed(spec);
  for (const SchemeFamily& family : scheme_families()) {
    if (auto scheme = family.make(parsed, backend)) return scheme;
  }
  throw InputError(fmt::format("unknown scheme '{}'{} ('forsmith schemes' lists them all)", printable(parsed.name()),
                               did_you_mean(parsed.name(), scheme_names())));
}

std::string shortest_spec(const Scheme& scheme) {
  const std::string full = scheme.name();
  const std::vector<std::string_view> halves = split(full, ':');
  std::string spec(halves.front());
  const std::string usual = make_scheme(spec)->name() + ',';
  const auto differs = [&](std::string_view pair) { return usual.find(std::string(pair) + ',') == std::string::npos; };
  bool height_differs = false;
  bool digits_differ = false;
  for (const std::string_view pair : halves.size() > 1 ? split(halves.back(), ',') : std::vector<std::string_view>()) {
    height_differs = height_differs || (pair.starts_with("h=") && differs(pair));
    digits_differ = digits_differ || ((pair.starts_with("n=") || pair.starts_with("w=")) && differs(pair));
    // Given h alone, d would be chosen anew, and so would the sum given n or w alone.
    if (differs(pair) || (height_differs && pair.starts_with("d=")) || (digits_differ && pair.starts_with("sum=")))
      (spec += spec == halves.front() ? ':' : ',') += pair;
  }
  return spec;
}

}  // namespace forsmith
