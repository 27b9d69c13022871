#pragma once

#include <string>

#include "analysis/capture/signed_item.hpp"

namespace forsmith {

/// For a signature that has the right length but does not verify: a mode or a sister scheme in which it does, in words
/// such as "with `prehash` sha2-256". Empty if none is found. Each try reads the content once, so over 64 MiB only the
/// likeliest are made.
[[nodiscard]] std::string other_mode(const Scheme& scheme, ByteView public_key, const SignedItem& item,
                                     ByteView context);

}  // namespace forsmith
