#pragma once

// Explains a signature of the wrong length, by guessing what its bytes really are.

#include <optional>
#include <string>

#include "schemes/scheme.hpp"

namespace forsmith {

/// What the bytes look like, if that is a signature of another algorithm or parameter set, or no signature.
[[nodiscard]] std::optional<std::string> foreign_signature(const Scheme& scheme, ByteView bytes);

/// The length found and the length needed, and what is missing or extra. `content` is what was signed, if that is
/// known.
[[nodiscard]] std::string length_fault(const Scheme& scheme, ByteView signature, const std::optional<Message>& content);

}  // namespace forsmith
