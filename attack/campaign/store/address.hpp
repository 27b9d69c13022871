#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/socket.hpp"

namespace forsmith {

inline constexpr std::string_view redis_password_variable = "FORSMITH_REDIS_PASSWORD";

struct RedisAddress {
  oracle::Endpoint endpoint{};
  /// If not empty, it takes the endpoint's place.
  std::filesystem::path socket{};
  unsigned database = 0;
  std::string user{};
  std::string password{};
  /// Servers to try after `endpoint`: its replicas, or more nodes of its Cluster.
  std::vector<oracle::Endpoint> alternatives{};

  /// The URL, without the password. `parse_redis_url` reads it back.
  [[nodiscard]] std::string text() const;
};

/// `redis://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]]...[/DB]`, `HOST:PORT` or `unix://[USER:PASSWORD@]PATH[?db=DB]`.
/// A password in the environment serves if the URL has none. No error repeats the URL.
[[nodiscard]] RedisAddress parse_redis_url(std::string_view url);

}  // namespace forsmith
