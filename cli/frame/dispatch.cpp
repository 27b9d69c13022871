#include "cli/frame/dispatch.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/completion.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/parser.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace forsmith::cli {

Exit dispatch(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "--complete") {
    for (const std::string& word : completions(std::span(arguments).subspan(1))) print_text(word + '\n');
    return Exit::yes;
  }
  Request request = parse_arguments(arguments);
  request.invocation.arguments = std::move(arguments);
  if (!request.help.empty()) {
    print_text(request.help);
  } else if (request.wants_version) {
    request.invocation.print({{"version", version()}, {"commit", commit()}},
                             fmt::format("forsmith {} (commit {})\n", version(), commit()));
  } else if (request.command) {
    set_thread_count(request.invocation.threads);
    return request.command->run(request.invocation);
  } else {
    throw InputError(fmt::format("name a command: {} ('forsmith --help' says more)", join(command_names(), ", ")));
  }
  return Exit::yes;
}

}  // namespace forsmith::cli
