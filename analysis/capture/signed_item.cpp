#include "analysis/capture/signed_item.hpp"

#include <fmt/format.h>

#include <array>
#include <memory>
#include <system_error>

#include "support/files.hpp"

namespace forsmith {

std::string_view kind_name(ItemKind kind) {
  constexpr std::array<std::string_view, 7> names{
      "detached signature",  "capture", "NIST response file", "certificate", "revocation list",
      "certificate request", "CMS file"};
  return names.at(static_cast<std::size_t>(kind));
}

void require_regular_file(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::is_regular_file(path, error)) return;
  throw InputError(
      fmt::format("cannot read {}: {}", quoted_path(path), error ? error.message() : "it is not a regular file"));
}

Message owned_message(Bytes bytes) {
  const auto shared = std::make_shared<const Bytes>(std::move(bytes));
  return {shared->size(), [shared](const Message::Sink& sink) {
            if (!shared->empty()) sink(*shared);
          }};
}

}  // namespace forsmith
