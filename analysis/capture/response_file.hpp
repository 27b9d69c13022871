#pragma once

// NIST's response files (.rsp) hold known answers as lines of `name = hex`.

#include <string_view>

#include "analysis/capture/item_reader.hpp"
#include "analysis/capture/line_reader.hpp"

namespace forsmith {

[[nodiscard]] bool starts_like_response_file(std::string_view start);

/// Passes on each answer as a part. It has `msg`, and `sm` or `sig`, and may have `pk` and `ctx`.
void read_response_parts(const std::filesystem::path& path, LineReader lines, const TakePart& take);

}  // namespace forsmith
