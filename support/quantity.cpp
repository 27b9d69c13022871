#include "support/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

// A long double holds every 64-bit count exactly.
using WideNumber = long double;
static_assert(std::numeric_limits<WideNumber>::digits >= 64);

struct QuantityUnit {
  double size;
  std::array<std::string_view, 5> names;
};

constexpr double minute_seconds = 60;
constexpr double hour_seconds = 60 * minute_seconds;
constexpr double day_seconds = 24 * hour_seconds;
constexpr double year_seconds = 365.25 * day_seconds;

constexpr std::array<QuantityUnit, 8> time_units{{
    {1e-3, {"ms"}},
    {1, {"s", "sec", "secs", "second", "seconds"}},
    {minute_seconds, {"m", "min", "mins", "minute", "minutes"}},
    {hour_seconds, {"h", "hr", "hrs", "hour", "hours"}},
    {day_seconds, {"d", "day", "days"}},
    {7 * day_seconds, {"w", "week", "weeks"}},
    {year_seconds / 12, {"mo", "month", "months"}},
    {year_seconds, {"y", "yr", "yrs", "year", "years"}},
}};

constexpr std::array<QuantityUnit, 5> size_units{{
    {1, {"b", "byte", "bytes"}},
    {0x1p10, {"k", "kb", "kib"}},
    {0x1p20, {"m", "mb", "mib"}},
    {0x1p30, {"g", "gb", "gib"}},
    {0x1p40, {"t", "tb", "tib"}},
}};

[[noreturn]] void refuse_quantity(std::string_view text, std::string_view rule) {
  throw InputError(fmt::format("'{}' is not {}", printable(text), rule));
}

bool is_decimal_digit(char character) { return '0' <= character && character <= '9'; }

std::optional<WideNumber> read_decimal(std::string_view text) {
  const std::string number(trimmed(text));
  std::string digits;
  for (std::size_t i = 0; i < number.size(); ++i) {
    const bool separates_digits = number[i] == '_' && i > 0 && is_decimal_digit(number[i - 1]) &&
                                  i + 1 < number.size() && is_decimal_digit(number[i + 1]);
    if (!separates_digits) digits += number[i];
  }
  if (digits.empty() || (!is_decimal_digit(digits.front()) && digits.front() != '.')) return std::nullopt;
  WideNumber value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

std::size_t find_power_sign(std::string_view text) { return std::min(text.find('^'), text.find("**")); }

std::optional<WideNumber> read_number(std::string_view text) {
  const std::size_t sign = find_power_sign(text);
  std::optional<WideNumber> value = read_decimal(text.substr(0, sign));
  if (value && sign != std::string_view::npos) {
    const auto exponent = read_decimal(text.substr(sign + (text[sign] == '^' ? 1 : 2)));
    if (!exponent) return std::nullopt;
    value = std::pow(*value, *exponent);
  }
  if (value && *value > static_cast<WideNumber>(std::numeric_limits<double>::max())) return std::nullopt;
  return value;
}

/// Drops the commas of `1,234,567`, which is how counts are printed. Any other comma stays, to be refused.
std::string without_thousands_commas(std::string_view text) {
  std::string digits(trimmed(text));
  std::size_t end = digits.size();
  for (; end > 4 && digits[end - 4] == ','; end -= 4) digits.erase(end - 4, 1);
  const bool grouped = end <= 3 && !digits.starts_with('0') && std::ranges::all_of(digits, is_decimal_digit);
  return grouped ? digits : std::string(text);
}

WideNumber read_count(std::string_view text) {
  const auto value = read_number(without_thousands_commas(text));
  if (!value) refuse_quantity(text, "a count; write it like 1000000, 1_000_000, 1e6 or 2^20");
  const WideNumber whole = std::round(*value);
  if (whole != *value && find_power_sign(text) == std::string_view::npos) refuse_quantity(text, "a whole number");
  return whole;
}

/// A number and one of `units`. The number may be left out only where `default_number` is given.
std::optional<WideNumber> read_with_unit(std::string_view text, std::span<const QuantityUnit> units,
                                         std::optional<WideNumber> default_number = std::nullopt) {
  const std::string lower = lower_case(trimmed(text));
  const std::size_t unit_start = lower.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
  const std::string name = lower.substr(unit_start);
  if (name.empty()) return read_number(lower);
  const auto number = unit_start == 0 ? default_number : read_number(lower.substr(0, unit_start));
  for (const QuantityUnit& unit : units) {
    if (number && std::ranges::count(unit.names, name) > 0) return *number * static_cast<WideNumber>(unit.size);
  }
  return std::nullopt;
}

std::string three_figures(double value) {
  if (value >= 1e6) return fmt::format("{:.2e}", value);
  if (value >= 99.95) return format_count(value);
  return fmt::format("{:.{}f}", value, value >= 9.995 ? 1 : 2);
}

struct PrintedUnit {
  double size;
  std::string_view name;
};

/// In the largest of the ascending `units` that does not exceed the value.
std::string format_in_units(double value, std::span<const PrintedUnit> units) {
  PrintedUnit chosen = units.front();
  for (const PrintedUnit& unit : units) {
    if (unit.size <= value) chosen = unit;
  }
  return three_figures(value / chosen.size) + std::string(chosen.name);
}

}  // namespace

double parse_number(std::string_view text) {
  const auto value = read_number(text);
  if (!value) refuse_quantity(text, "a number of 0 or more; write it like 112, 0.5, 1e6 or 2^20");
  return static_cast<double>(*value);
}

std::uint64_t parse_count(std::string_view text) {
  return parse_count_between(text, 0, std::numeric_limits<std::uint64_t>::max());
}

std::uint64_t parse_count_between(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const WideNumber value = read_count(text);
  if (value < static_cast<WideNumber>(least) || value > static_cast<WideNumber>(most)) {
    refuse_quantity(text, fmt::format("a count from {} to {}", least, most));
  }
  return static_cast<std::uint64_t>(value);
}

double parse_large_count(std::string_view text) { return static_cast<double>(read_count(text)); }

double parse_seconds(std::string_view text) {
  if (text.ends_with('M')) refuse_quantity(text, "a clear time; write m for minutes or mo for months");
  const auto seconds = read_with_unit(text, time_units);
  if (!seconds || !std::isfinite(static_cast<double>(*seconds))) {
    refuse_quantity(text, "a time; write it like 90s, 15m, 2h, 30d or 10y");
  }
  return static_cast<double>(*seconds);
}

double parse_rate(std::string_view text) {
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos && !text.ends_with('M')) {
    const auto events = read_number(without_thousands_commas(text.substr(0, slash)));
    const auto period = read_with_unit(text.substr(slash + 1), time_units, 1);
    if (events && period && *period > 0 && std::isfinite(static_cast<double>(*events / *period))) {
      return static_cast<double>(*events / *period);
    }
  }
  refuse_quantity(text, "a rate; write it like 50/s, 3/10m or 1000/day");
}

std::uint64_t parse_size(std::string_view text) {
  const auto bytes = read_with_unit(text, size_units);
  if (!bytes) refuse_quantity(text, "a size; write it like 4096, 512M or 2G");
  if (*bytes >= 0x1p63L) refuse_quantity(text, "a size below 2^63 bytes");
  return static_cast<std::uint64_t>(std::round(*bytes));
}

std::string format_count(double count) {
  if (!std::isfinite(count)) return "infinite";
  if (count >= 1e15) return fmt::format("2^{:.1f}", std::log2(count));
  std::string digits = fmt::format("{:.0f}", count);
  for (std::size_t end = digits.size(); end > 3 && digits[end - 4] != '-'; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string format_seconds(double seconds) {
  static constexpr std::array<PrintedUnit, 8> units{{{1e-9, " ns"},
                                                     {1e-6, " us"},
                                                     {1e-3, " ms"},
                                                     {1, " s"},
                                                     {minute_seconds, " min"},
                                                     {hour_seconds, " h"},
                                                     {day_seconds, " days"},
                                                     {year_seconds, " years"}}};
  if (!std::isfinite(seconds)) return "forever";
  return seconds > 0 ? format_in_units(seconds, units) : "0 s";
}

std::string format_rate(double per_second) {
  static constexpr std::array<PrintedUnit, 8> units{{{1 / year_seconds, "/year"},
                                                     {1 / day_seconds, "/day"},
                                                     {1 / hour_seconds, "/h"},
                                                     {1 / minute_seconds, "/min"},
                                                     {1, "/s"},
                                                     {1e3, "k/s"},
                                                     {1e6, "M/s"},
                                                     {1e9, "G/s"}}};
  return per_second > 0 ? format_in_units(per_second, units) : "0/s";
}

std::string format_size(double bytes) {
  static constexpr std::array<PrintedUnit, 5> units{
      {{0x1p10, " KiB"}, {0x1p20, " MiB"}, {0x1p30, " GiB"}, {0x1p40, " TiB"}, {0x1p50, " PiB"}}};
  if (bytes < 0x1p10 || bytes >= 0x1p60) return format_count(bytes) + " B";
  return format_in_units(bytes, units);
}

}  // namespace forsmith
