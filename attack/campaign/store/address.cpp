#include "attack/campaign/store/address.hpp"

#include <fmt/format.h>

#include <cctype>

#include "oracle/protocol.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

[[noreturn]] void refuse_url(std::string_view fault) {
  throw InputError(
      fmt::format("the Redis URL {}; write redis://[USER:PASSWORD@]HOST[:PORT][/DB] or unix://PATH", fault));
}

/// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
  const auto is_hex = [&](std::size_t i) {
    return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_escape = text[i] == '%' && is_hex(i + 1) && is_hex(i + 2);
    decoded += is_escape ? static_cast<char>(from_hex(text.substr(i + 1, 2)).front()) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

/// Escapes percent signs, spaces, control characters and the `reserved` ones.
std::string percent_encoded(std::string_view text, std::string_view reserved) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool needs_escape = byte <= ' ' || byte == 0x7f || letter == '%' || reserved.find(letter) != reserved.npos;
    encoded += needs_escape ? fmt::format("%{:02X}", byte) : std::string(1, letter);
  }
  return encoded;
}

/// Version 1 of a campaign's folder stored the path unescaped, so a path that exists as it is written is kept.
std::filesystem::path socket_path(std::string_view text) {
  if (text.empty()) refuse_url("names no socket");
  const std::string decoded = percent_decoded(text);
  if (decoded.find('\0') != std::string::npos) refuse_url("has a zero byte in its path");
  std::error_code ignored;
  return std::filesystem::exists(text, ignored) && !std::filesystem::exists(decoded, ignored) ? text : decoded;
}

oracle::Endpoint redis_endpoint(std::string_view text) {
  const bool has_port = text.find(':') != std::string_view::npos && !text.ends_with(']');
  try {
    return oracle::parse_endpoint(fmt::format("{}{}", text, has_port ? "" : ":6379"));
  } catch (const InputError&) {
    refuse_url("needs a host, and a port up to 65535");
  }
}

/// Cuts the text at the first `separator`, and reads what followed as the database.
unsigned take_database(std::string_view& text, std::string_view separator) {
  constexpr std::uint64_t most_databases = 1U << 20U;
  const std::size_t place = text.find(separator);
  if (place == std::string_view::npos) return 0;
  const std::string_view digits = text.substr(place + separator.size());
  text = text.substr(0, place);
  const auto number = oracle::parse_decimal(digits.empty() ? "0" : digits);
  if (!number || *number >= most_databases) refuse_url("has a database that is not a number");
  return static_cast<unsigned>(*number);
}

void take_credentials(std::string_view& text, bool is_socket, RedisAddress& address) {
  address.password = oracle::environment_value(redis_password_variable);
  // Both a password and a socket's path may hold an @.
  const std::size_t at = text.find("@/") != text.npos && is_socket ? text.find("@/") : text.rfind('@');
  if (at == std::string_view::npos || text.starts_with('/')) return;
  const std::string_view credentials = text.substr(0, at);
  text.remove_prefix(at + 1);
  if (const std::size_t colon = credentials.find(':'); colon != std::string_view::npos) {
    address.user = percent_decoded(credentials.substr(0, colon));
    if (colon + 1 < credentials.size()) address.password = percent_decoded(credentials.substr(colon + 1));
  } else {
    // As for redis-cli, a lone word is the password.
    address.password = percent_decoded(credentials);
  }
}

}  // namespace

std::string RedisAddress::text() const {
  const std::string who = user.empty() ? "" : percent_encoded(user, ":@/?") + ":@";
  if (!socket.empty()) {
    return fmt::format("unix://{}{}{}", who, percent_encoded(socket.string(), socket.is_absolute() ? "?" : "?@"),
                       database == 0 ? "" : fmt::format("?db={}", database));
  }
  std::string servers = endpoint.text();
  for (const oracle::Endpoint& alternative : alternatives) servers += ',' + alternative.text();
  return fmt::format("redis://{}{}{}", who, servers, database == 0 ? "" : fmt::format("/{}", database));
}

RedisAddress parse_redis_url(std::string_view url) {
  std::string_view rest = trimmed(url);
  std::string kind = rest.starts_with('/') ? "unix" : "redis";
  if (const std::size_t end = rest.find("://"); end != std::string_view::npos) {
    kind = lower_case(rest.substr(0, end));
    rest.remove_prefix(end + 3);
  }
  RedisAddress address;
  const bool is_socket = kind == "unix" || kind == "redis+unix";
  take_credentials(rest, is_socket, address);
  if (is_socket) {
    address.database = take_database(rest, "?db=");
    address.socket = socket_path(rest);
    return address;
  }
  if (kind == "rediss") refuse_url("asks for TLS, which needs a local tunnel such as stunnel");
  if (kind != "redis" && kind != "valkey") refuse_url("has an unknown scheme");
  if (rest.find('?') != std::string_view::npos) refuse_url("has options, which are not supported");
  address.database = take_database(rest, "/");
  const std::vector<std::string_view> servers = split(rest, ',');
  address.endpoint = redis_endpoint(servers.empty() ? "" : trimmed(servers.front()));
  for (std::size_t i = 1; i < servers.size(); ++i) address.alternatives.push_back(redis_endpoint(trimmed(servers[i])));
  return address;
}

}  // namespace forsmith
