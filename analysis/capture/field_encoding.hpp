#pragma once

#include <cstdint>

namespace forsmith {

/// How a capture writes bytes as text.
enum class FieldEncoding : std::uint8_t { hex, base64 };

}  // namespace forsmith
