#pragma once

#include <string_view>

#include "support/bytes.hpp"

namespace forsmith {

/// Either alphabet of RFC 4648, padded or not, with any white space. Throws InputError on anything else.
[[nodiscard]] Bytes from_base64(std::string_view text);

}  // namespace forsmith
