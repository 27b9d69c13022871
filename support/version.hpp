#pragma once

#include <string_view>

namespace forsmith {

[[nodiscard]] std::string_view version();

/// The commit that was built, with `-dirty` if files differed from it, or `unknown` outside a Git checkout.
[[nodiscard]] std::string_view commit();

}  // namespace forsmith
