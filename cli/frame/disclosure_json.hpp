#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "attack/core/disclosure.hpp"
#include "cli/frame/command.hpp"

namespace forsmith::cli {

/// The key of a disclosure. An instance past 64 bits is a string of digits.
[[nodiscard]] inline Json disclosed_key_json(const Disclosure& shown) {
  Json json = {{"kind", shown.kind == Disclosure::Kind::chains ? "chains" : "leaves"},
               {"instance", nullptr},
               {"layer", shown.layer}};
  if (shown.instance) {
    const auto low = static_cast<std::uint64_t>(*shown.instance);
    json["instance"] = low == *shown.instance ? Json(low) : Json(fmt::format("{}", *shown.instance));
  }
  return json;
}

[[nodiscard]] inline Json disclosed_value_json(Disclosure::Kind kind, const Disclosure::Value& value) {
  if (kind == Disclosure::Kind::chains) return {{"chain", value.row}, {"step", value.position}};
  return {{"tree", value.row}, {"leaf", value.position}};
}

[[nodiscard]] inline Json hex_or_null(const std::optional<Bytes>& bytes) {
  return bytes ? Json(to_hex(*bytes)) : Json();
}

}  // namespace forsmith::cli
