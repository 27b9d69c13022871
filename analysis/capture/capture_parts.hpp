#pragma once

#include <string_view>

#include "analysis/capture/field_encoding.hpp"
#include "analysis/capture/item_reader.hpp"
#include "support/text_stream.hpp"

namespace forsmith {

/// Whether a file that starts like this could be a capture. The test is quick, and spares most large files from being
/// read.
[[nodiscard]] bool may_be_capture(std::string_view start);

/// Passes on each record as a part. Throws NotASignature if the text does not start as a capture does.
void read_capture_parts(const FoundFile& file, TextStream text, FieldEncoding encoding, const TakePart& take);

}  // namespace forsmith
