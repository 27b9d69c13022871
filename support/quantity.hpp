#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace forsmith {

// Each parser throws an InputError that names the text and the rule. No quantity is negative.

/// `112`, `0.5`, `1_000_000`, `1e6`, `2^31.4` or `2**20`.
double parse_number(std::string_view text);

/// A whole number, exact up to 2^64 - 1. Only a fractional power such as `2^31.4` is rounded.
std::uint64_t parse_count(std::string_view text);

/// The same, held to a range.
std::uint64_t parse_count_between(std::string_view text, std::uint64_t least, std::uint64_t most);

/// A count that may pass 64 bits, such as the `2^64` signatures of a standard set.
double parse_large_count(std::string_view text);

/// `90s`, `15m`, `2h`, `30d`, `10y` (365.25 days) or `3 weeks`. A bare number means seconds.
double parse_seconds(std::string_view text);

/// `50/s`, `1000/day` or `3/10m`, as events a second.
double parse_rate(std::string_view text);

/// `4096`, `512M` or `1.5GiB`, as bytes. Every prefix is a power of 1024.
std::uint64_t parse_size(std::string_view text);

/// `1,234,567`, or `2^64.0` where the digits would say little.
std::string format_count(double count);

/// `12.0 ms`, `3.50 min` or `10.0 years`.
std::string format_seconds(double seconds);

/// `1.25M/s`, or `3.00/h` for rare events.
std::string format_rate(double per_second);

/// `856 B` or `1.50 GiB`.
std::string format_size(double bytes);

}  // namespace forsmith
