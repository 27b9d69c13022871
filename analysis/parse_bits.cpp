#include "analysis/parse_bits.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {

double parse_bits(std::string_view text) {
  const double bits = parse_number(text);
  if (bits <= 0 || bits > 1024)
    throw InputError(fmt::format("'{}' is not a number of bits above 0 and up to 1024", printable(text)));
  return bits;
}

}  // namespace forsmith
