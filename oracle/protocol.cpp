#include "oracle/protocol.hpp"

#include <array>
#include <charconv>
#include <cstdlib>
#include <nlohmann/json.hpp>

namespace forsmith::oracle {

std::string encode_info(const Info& info) {
  using Json = nlohmann::ordered_json;
  return Json{{"scheme", info.scheme},
              {"public_key", to_hex(info.public_key)},
              {"hedged", info.hedged},
              {"queries", info.queries},
              {"budget", info.budget ? Json(*info.budget) : Json()},
              {"concurrent", info.concurrent},
              {"scan", info.scan},
              {"device", info.device},
              {"device_failure", info.device_failure}}
      .dump();
}

std::optional<Info> decode_info(std::string_view text) {
  try {
    const auto json = nlohmann::ordered_json::parse(text);
    Info info{json.at("scheme"), from_hex(json.at("public_key").get<std::string>()), json.at("hedged"),
              json.at("queries"), std::nullopt};
    if (json.contains("budget") && !json.at("budget").is_null()) info.budget = json.at("budget").get<std::uint64_t>();
    info.concurrent = json.value("concurrent", false);
    info.scan = json.value("scan", false);
    info.device = json.value("device", "");
    info.device_failure = json.value("device_failure", "");
    return info;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 3> names = {"FORGED", "QUERIED", "INVALID"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::optional<std::uint64_t> parse_decimal(std::string_view text) {
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string environment_value(std::string_view name) {
  const char* const value = std::getenv(std::string(name).c_str());  // NOLINT(concurrency-mt-unsafe): nothing sets any
  return value == nullptr ? "" : value;
}

}  // namespace forsmith::oracle
