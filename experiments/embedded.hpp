#pragma once

#include <map>
#include <string_view>

namespace forsmith {

/// The shipped experiments and the report's templates, by file name.
[[nodiscard]] const std::map<std::string_view, std::string_view>& embedded_files();

}  // namespace forsmith
