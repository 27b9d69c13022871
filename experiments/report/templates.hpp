#pragma once

#include <map>
#include <string>
#include <string_view>

#include "experiments/report/document.hpp"

namespace forsmith::report {

using Fields = std::map<std::string, std::string, std::less<>>;

/// A file of templates/, with each `{{name}}` replaced. What is put in is not searched again.
[[nodiscard]] std::string fill_file(std::string_view file, const Fields& fields);

/// A block of templates/prose.txt or templates/keys.txt, as one line.
[[nodiscard]] std::string prose(std::string_view block, const Fields& fields = {});
/// A block whose first paragraph is a heading.
[[nodiscard]] Section prose_section(std::string_view block, const Fields& fields = {});

}  // namespace forsmith::report
