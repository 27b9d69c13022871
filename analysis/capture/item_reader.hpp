#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "analysis/capture/file_walk.hpp"
#include "analysis/capture/signed_item.hpp"

namespace forsmith {

/// A piece of a file that can be decoded on its own: a record, a PEM block, or the whole file.
struct FilePart {
  Origin origin{};
  /// About how much memory it holds.
  std::size_t bytes = 0;
  /// Safe on any thread, while the file is not being read further. Throws NotASignature or InputError.
  std::function<std::vector<SignedItem>()> decode{};
};

using TakePart = std::function<void(FilePart)>;

/// Tells from its first bytes what kind a file is, and streams its parts to `take`. Throws NotASignature if it is of no
/// kind that holds signatures, or cannot be read.
void read_parts(const FoundFile& file, FieldEncoding encoding, const TakePart& take);

}  // namespace forsmith
