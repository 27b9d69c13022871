#pragma once

#include <filesystem>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "schemes/support/files.hpp"

namespace forsmith {

using Json = nlohmann::ordered_json;

/// An object that Forsmith stored. Throws EnvironmentError, naming `place`, unless its `format` is at most
/// `newest_format` and it has all these fields.
[[nodiscard]] Json parse_stored_json(std::string_view text, std::string_view place, unsigned newest_format,
                                     std::initializer_list<const char*> fields);
[[nodiscard]] Json read_stored_json(const std::filesystem::path& path, unsigned newest_format,
                                    std::initializer_list<const char*> fields);

/// Atomic and durable.
void write_stored_json(const std::filesystem::path& path, const Json& object, Access access = Access::everyone);

}  // namespace forsmith
