#include "cli/frame/dispatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/frame/completion.hpp"
#include "cli/frame/help.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/parser.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace forsmith::cli {
namespace {

/// Takes out the first argument that is neither an option nor the value of one.
std::optional<std::string> take_command_name(std::vector<std::string>& arguments, const Options& common) {
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    if (!argument->starts_with('-')) {
      std::string name = *argument;
      arguments.erase(argument);
      return name;
    }
    const Option* const option = common.find(*argument);
    if (option != nullptr && !option->is_flag() && argument + 1 != arguments.end()) ++argument;
  }
  return std::nullopt;
}

const RegisteredCommand& find_command(const std::string& name) {
  const auto found = commands().find(name);
  if (found != commands().end()) return found->second;
  throw InputError(fmt::format("unknown command '{}'; did you mean '{}'? ('forsmith --help' lists them all)",
                               printable(name), nearest_name(name, command_names())));
}

Exit run_without_command(const std::vector<std::string>& arguments) {
  Invocation invocation;
  Options options;
  invocation.declare(options);
  bool wants_version = false;
  options.flag("--version", wants_version, "");
  if (parse_arguments(options, arguments) == Request::help) {
    print_text(program_help());
  } else if (wants_version) {
    invocation.print({{"version", version()}, {"commit", commit()}},
                     fmt::format("forsmith {} (commit {})\n", version(), commit()));
  } else {
    throw InputError(fmt::format("name a command: {} ('forsmith --help' says more)", join(command_names(), ", ")));
  }
  return Exit::yes;
}

Exit run_command(const RegisteredCommand& registered, const std::vector<std::string>& arguments) {
  const std::unique_ptr<Command> command = registered.make();
  Invocation invocation;
  Options options;
  command->declare(options);
  invocation.declare(options);
  if (parse_arguments(options, arguments) == Request::help) {
    print_text(command_help(registered.info, options));
    return Exit::yes;
  }
  set_thread_count(invocation.threads);
  return command->run(invocation);
}

}  // namespace

Exit dispatch(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "--complete") {
    for (const std::string& word : completions(std::span(arguments).subspan(1))) print_text(word + '\n');
    return Exit::yes;
  }
  Invocation unused;
  Options common;
  unused.declare(common);
  std::optional<std::string> name = take_command_name(arguments, common);
  if (name == "help") {
    name = take_command_name(arguments, common);
    arguments = {"--help"};
  }
  return name ? run_command(find_command(*name), arguments) : run_without_command(arguments);
}

}  // namespace forsmith::cli
