#include "cli/frame/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace forsmith::cli {
namespace {

constexpr std::size_t help_width = 100;

/// `  term   explanation`, with the explanation wrapped in its own column.
std::string help_entry(std::string_view term, std::size_t term_width, std::string_view explanation) {
  std::string text;
  std::string line = fmt::format("  {:{}} ", term, term_width);
  const std::size_t indent = line.size();
  std::istringstream words{std::string(explanation)};
  for (std::string word; words >> word;) {
    if (line.size() > indent && line.size() + 1 + word.size() > help_width) {
      text += line + '\n';
      line.assign(indent, ' ');
    }
    line += ' ' + word;
  }
  return text + line + '\n';
}

std::string usage_line(std::string_view command, const Options& options) {
  std::string usage = fmt::format("Usage: forsmith {}", command);
  for (const Option& option : options.all()) {
    const std::string term = option.syntax() + (option.is_repeatable ? "..." : "");
    if (option.is_required) {
      usage += ' ' + term;
    } else if (option.is_positional()) {
      usage += " [" + term + ']';
    }
  }
  return usage + " [OPTIONS]\n";
}

}  // namespace

std::string program_help() {
  std::string text =
      "Forsmith estimates what forging a hash-based signature costs, and proves it by forging one.\n\n"
      "Usage: forsmith COMMAND [OPTIONS]\n\nCommands:\n";
  std::size_t width = 0;
  for (const auto& [name, command] : commands()) width = std::max(width, name.size());
  for (const auto& [name, command] : commands()) text += help_entry(name, width, command.info.summary);
  return text +
         "\n'forsmith COMMAND --help' shows a command's options and an example; 'forsmith --version' the version.\n"
         "Exit codes: 0 yes, 1 no, 2 bad input, 3 the environment failed, 130 interrupted.\n";
}

std::string command_help(const CommandInfo& command, const Options& options) {
  std::string text = fmt::format("{}\n\n{}\n", command.summary, usage_line(command.name, options));
  std::size_t width = 0;
  for (const Option& option : options.all()) width = std::max(width, option.syntax().size());
  for (const Option& option : options.all()) text += help_entry(option.syntax(), width, option.help);
  text += "\nExample:\n";
  std::istringstream lines{std::string(command.example)};
  for (std::string line; std::getline(lines, line);) text += "  " + line + '\n';
  return text;
}

}  // namespace forsmith::cli
