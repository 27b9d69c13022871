#pragma once

#include <string_view>

#include "analysis/capture/item_reader.hpp"
#include "analysis/capture/line_reader.hpp"

namespace forsmith {

/// A CMS file longer than this is streamed.
constexpr std::size_t longest_cms_in_memory = std::size_t{1} << 20U;

/// Whether a PEM block opens in this start of a text.
[[nodiscard]] bool has_pem_block(std::string_view start);

/// Passes on each block as a part. `can_reopen` is false for a pipe, whose blocks must fit in memory.
void read_pem_parts(const FoundFile& file, LineReader lines, bool can_reopen, const TakePart& take);

}  // namespace forsmith
