#include "support/stored_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {

void throw_damaged(std::string_view place, std::string_view fault) {
  throw EnvironmentError(fmt::format("{} is damaged: {}", place, printable(fault, 200)));
}

Json parse_stored_json(std::string_view text, std::string_view place, unsigned newest_format,
                       std::initializer_list<const char*> fields) {
  Json object = Json::parse(text, nullptr, false);
  if (!object.is_object() || !object.contains("format") || !object.at("format").is_number_unsigned()) {
    throw_damaged(place, "it is not a JSON object with a format number");
  }
  if (const auto format = object.at("format").get<std::uint64_t>(); format > newest_format) {
    throw EnvironmentError(fmt::format("{} has format {}, which needs a newer Forsmith; this one reads up to {}", place,
                                       format, newest_format));
  }
  for (const char* const field : fields) {
    if (!object.contains(field)) throw_damaged(place, fmt::format("it lacks '{}'", field));
  }
  return object;
}

Json read_stored_json(const std::filesystem::path& path, unsigned newest_format,
                      std::initializer_list<const char*> fields) {
  return parse_stored_json(read_text_file(path, largest_stored_json), fmt::format("'{}'", path.string()), newest_format,
                           fields);
}

void write_stored_json(const std::filesystem::path& path, const Json& object, Access access) {
  write_file(path, as_bytes(object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'), access);
}

}  // namespace forsmith
