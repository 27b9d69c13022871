#include "analysis/audit/anatomy.hpp"

#include <fmt/format.h>

#include "analysis/family.hpp"
#include "support/errors.hpp"

namespace forsmith {

std::unique_ptr<Anatomy> make_anatomy(const Scheme& scheme, ByteView public_key) {
  // This throws for a scheme that has no few-time keys.
  static_cast<void>(few_time_shape(scheme));
  const auto make = analyse(scheme).few_time.value().make_anatomy;
  if (!make) throw InputError(fmt::format("no audit is registered for {}", scheme.name()));
  return make(scheme, public_key);
}

}  // namespace forsmith
