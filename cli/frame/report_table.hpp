#pragma once

#include <string>

#include "experiments/report/document.hpp"

namespace forsmith::cli {

/// A report's table in aligned columns, for the terminal. The caption and each column's basis are left out.
[[nodiscard]] std::string aligned_text(const report::Table& table);

}  // namespace forsmith::cli
