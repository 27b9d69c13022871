#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace forsmith {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
  const unsigned lead = byte(0);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  const bool is_control = lead == 0xc2 && byte(1) < 0xa0;
  if (lead < 0xc2 || lead > 0xf4 || is_control) return 0;
  const std::size_t length = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xc0U) != 0x80) return 0;
  }
  return length;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string whole;
  for (const std::string& part : parts) {
    if (&part != parts.data()) whole += separator;
    whole += part;
  }
  return whole;
}

std::string nearest_name(std::string_view typed, std::span<const std::string> names) {
  const std::string wanted = lower_case(typed.substr(0, 100));
  const auto nearest =
      std::ranges::min_element(names, {}, [&](const std::string& name) { return edit_distance(wanted, name); });
  return nearest == names.end() ? std::string() : *nearest;
}

std::string did_you_mean(std::string_view typed, std::span<const std::string> names) {
  const auto bare = [](std::string_view name) {
    std::string letters = lower_case(name.substr(0, 100));
    std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return letters;
  };
  const std::string wanted = bare(typed);
  const std::string* best = nullptr;
  std::size_t fewest_edits = std::string::npos;
  for (const std::string& name : names) {
    const std::string known = bare(name);
    // Two swapped letters are one slip, though they take two edits.
    const std::size_t distance = edit_distance(wanted, known);
    const std::size_t edits = distance == 2 && std::ranges::is_permutation(wanted, known) ? 1 : distance;
    const bool is_slip = edits == 0 || (edits <= std::min<std::size_t>(3, (wanted.size() + 1) / 4));
    const bool is_part = (wanted.size() >= 3 && known.find(wanted) != std::string::npos) ||
                         (known.size() >= 4 && wanted.starts_with(known));
    if ((is_slip || is_part) && edits < fewest_edits) {
      best = &name;
      fewest_edits = edits;
    }
  }
  return best == nullptr ? "" : fmt::format("; did you mean '{}'?", *best);
}

std::string printable(std::string_view text, std::size_t limit) {
  std::string shown;
  while (!text.empty() && shown.size() < limit) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length))
                        : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text.empty() ? shown : shown + "...";
}

}  // namespace forsmith
