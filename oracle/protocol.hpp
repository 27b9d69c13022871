#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {

inline constexpr std::size_t largest_request = std::size_t{4} << 20U;
/// The requests of all clients together hold at most this much, apart from the first `free_request_bytes` of each.
inline constexpr std::size_t largest_requests_together = std::size_t{128} << 20U;
inline constexpr std::size_t free_request_bytes = std::size_t{64} << 10U;
inline constexpr std::size_t largest_reply = std::size_t{16} << 20U;
inline constexpr std::size_t most_arguments = 64;
inline constexpr std::size_t most_connections = 1000;
inline constexpr std::string_view password_variable = "FORSMITH_ORACLE_PASSWORD";

/// The reply to INFO.
struct Info {
  std::string scheme;
  Bytes public_key;
  bool hedged = false;
  std::uint64_t queries = 0;
  std::optional<std::uint64_t> budget;
  /// The server answers PING on one connection while it signs for another.
  bool concurrent = false;
  /// It answers SCAN.
  bool scan = false;
  /// What it scans on, and why the processor has taken over from a device if it has.
  std::string device{};
  std::string device_failure{};
};

/// The server does not know a request that the protocol makes optional.
class UnknownRequest : public EnvironmentError {
 public:
  using EnvironmentError::EnvironmentError;
};

[[nodiscard]] std::string encode_info(const Info& info);
/// Nothing if the text is not such a reply.
[[nodiscard]] std::optional<Info> decode_info(std::string_view text);

enum class Verdict : std::uint8_t { forged, queried, invalid };

[[nodiscard]] std::string_view verdict_name(Verdict verdict);

/// Plain decimal digits, and nothing else.
[[nodiscard]] std::optional<std::uint64_t> parse_decimal(std::string_view text);

/// The value of an environment variable, or nothing if it is not set.
[[nodiscard]] std::string environment_value(std::string_view name);

}  // namespace forsmith::oracle
