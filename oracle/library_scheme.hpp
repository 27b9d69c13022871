#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "schemes/scheme.hpp"

namespace forsmith::oracle {

/// A scheme whose keys, signatures and verdicts come from someone else's shared library with the NIST signature API.
/// `can_hedge` tells whether the library always hedges. Its signatures have the default framing, even if the
/// library uses FIPS 205's internal interface.
/// Throws InputError if the library cannot be loaded, or does not implement `stated`.
[[nodiscard]] std::unique_ptr<Scheme> load_library_scheme(std::unique_ptr<Scheme> stated,
                                                          const std::filesystem::path& library,
                                                          std::string_view symbol_prefix);

}  // namespace forsmith::oracle
