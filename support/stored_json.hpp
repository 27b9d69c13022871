#pragma once

#include <filesystem>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "support/files.hpp"

namespace forsmith {

using Json = nlohmann::ordered_json;

inline constexpr std::size_t largest_stored_json = std::size_t{4} << 30U;

/// An object that Forsmith stored. Throws EnvironmentError, naming `place`, unless its `format` is at most
/// `newest_format` and it has all these fields.
[[nodiscard]] Json parse_stored_json(std::string_view text, std::string_view place, unsigned newest_format,
                                     std::initializer_list<const char*> fields);
[[nodiscard]] Json read_stored_json(const std::filesystem::path& path, unsigned newest_format,
                                    std::initializer_list<const char*> fields);

[[noreturn]] void throw_damaged(std::string_view place, std::string_view fault);

/// Runs `read` on a stored object, and reports a missing field or a wrong type as damage.
template <class Read>
auto reading_stored(std::string_view place, const Read& read) {
  try {
    return read();
  } catch (const std::exception& error) {
    throw_damaged(place, error.what());
  }
}

/// Atomic and durable.
void write_stored_json(const std::filesystem::path& path, const Json& object, Access access = Access::everyone);

}  // namespace forsmith
