// The only source that sees CLI11, which is slow to compile.

#include "cli/frame/parser.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

void declare_to_parser(CLI::App& parser, const Option& option) {
  if (option.is_flag()) {
    parser.add_flag(option.name);
    return;
  }
  CLI::Option* const added = parser.add_option(option.name)->take_all();
  if (option.is_positional() && option.is_repeatable) added->expected(0, -1)->allow_extra_args();
}

/// CLI11 takes its arguments last first, and would read past `--context=` in search of a value.
std::vector<std::string> in_parser_order(const Options& options, const std::vector<std::string>& arguments) {
  std::vector<std::string> ordered;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.starts_with("--") ? argument.find('=') : std::string::npos;
    const Option* const option = equals == std::string::npos ? nullptr : options.find(argument.substr(0, equals));
    if (option != nullptr && option->is_flag()) throw InputError(fmt::format("{} takes no value", option->name));
    if (option != nullptr && equals + 1 == argument.size()) {
      ordered.insert(ordered.end(), {option->name, ""});
    } else {
      ordered.push_back(argument);
    }
  }
  std::ranges::reverse(ordered);
  return ordered;
}

void refuse_leftovers(const Options& options, std::vector<std::string> leftovers) {
  std::erase(leftovers, "--");
  if (leftovers.empty()) return;
  // The value of a misspelt option is left over too, so the option is the cause.
  const auto unknown = std::ranges::find_if(leftovers, [](const auto& text) { return text.find('-') == 0; });
  if (unknown == leftovers.end()) {
    throw InputError(fmt::format("unexpected argument '{}'; quote a value that has spaces", printable(leftovers[0])));
  }
  std::vector<std::string> names{"--help"};
  for (const Option& option : options.all()) {
    if (!option.is_positional()) names.push_back(option.name);
  }
  const std::string typed = unknown->substr(0, unknown->find('='));
  throw InputError(
      fmt::format("unknown option '{}'; did you mean '{}'?", printable(typed), nearest_name(typed, names)));
}

void check_presence(const CLI::App& parser, const Option& option) {
  const std::size_t times = parser.count(option.name);
  if (times == 0) {
    if (option.is_required) throw InputError(fmt::format("{} is required", option.syntax()));
    return;
  }
  if (times > 1 && !option.is_repeatable && !option.is_flag()) {
    throw InputError(fmt::format("{} may be given only once", option.name));
  }
  for (const std::string& other : option.excluded) {
    if (parser.count(other) > 0) throw InputError(fmt::format("give {} or {}, not both", option.name, other));
  }
  for (const std::string& other : option.needed) {
    if (parser.count(other) == 0) throw InputError(fmt::format("{} needs {}", option.name, other));
  }
}

void store_values(const CLI::App& parser, const Option& option) {
  try {
    for (const std::string& value : parser.get_option(option.name)->results()) option.store(value);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", option.name, error.what()));
  }
}

}  // namespace

Request parse_arguments(const Options& options, const std::vector<std::string>& arguments) {
  CLI::App parser;
  parser.allow_extras();
  for (const Option& option : options.all()) declare_to_parser(parser, option);
  try {
    parser.parse(in_parser_order(options, arguments));
  } catch (const CLI::CallForHelp&) {
    return Request::help;
  } catch (const CLI::ParseError& error) {
    // The last argument is the only one that can lack its value.
    const Option* const last = arguments.empty() ? nullptr : options.find(arguments.back());
    if (last == nullptr || last->value_name.empty()) throw InputError(error.what());
    throw InputError(fmt::format("{} needs a value: {}", last->name, last->syntax()));
  }
  refuse_leftovers(options, parser.remaining());
  for (const Option& option : options.all()) check_presence(parser, option);
  for (const Option& option : options.all()) store_values(parser, option);
  return Request::run;
}

}  // namespace forsmith::cli
