#include "cli/frame/wording.hpp"

#include <algorithm>
#include <map>

namespace forsmith::cli {
namespace {

/// Most options are named as their settings are, with hyphens for underscores. These are not.
std::string option_for(std::string setting) {
  static const std::map<std::string, std::string> others = {
      {"count", "--signatures"},      {"folder", "--dir"},     {"lifetime_seconds", "--lifetime"},
      {"max_seconds", "--max-time"},  {"oracles", "--oracle"}, {"memory_bytes", "--memory"},
      {"required_bits", "--require"}, {"scheme", "SCHEME"}};
  if (const auto found = others.find(setting); found != others.end()) return found->second;
  std::ranges::replace(setting, '_', '-');
  return "--" + setting;
}

}  // namespace

std::string with_option_names(std::string message) {
  // A user's own text stands in single quotes, and stays as it is.
  bool is_quoted = false;
  for (std::size_t at = 0; at < message.size(); ++at) {
    if (message[at] == '\'') is_quoted = at == 0 || message[at - 1] == ' ';
    if (message[at] != '`' || is_quoted) continue;
    const std::size_t end = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at + 1);
    if (end == std::string::npos || end == at + 1 || message[end] != '`') continue;
    message.replace(at, end + 1 - at, option_for(message.substr(at + 1, end - at - 1)));
  }
  return message;
}

}  // namespace forsmith::cli
