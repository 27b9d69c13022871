#include "cli/frame/command.hpp"

#include <nlohmann/json.hpp>

#include "cli/frame/output.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {

void Invocation::declare(Options& options) {
  constexpr unsigned most_threads = 1024;
  const auto parse_threads = [](std::string_view text) {
    return static_cast<unsigned>(parse_count_between(text, 1, most_threads));
  };
  const std::vector<std::string> backends = backend_names(available_backends());
  options.flag("--json", json, "Print the result as one JSON object");
  options.add("--threads N", threads, parse_threads,
              "Threads to use (default: OMP_NUM_THREADS, or one for each core allowed)");
  options
      .add("--backend NAME", backend, parse_backend,
           "Hash kernels: " + join(backends, ", ") + " (default: the fastest)")
      .suggests(backends);
}

void Invocation::print(const Json& result, std::string_view text) const {
  if (json) {
    // File names and messages need not be UTF-8.
    print_text(result.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  } else {
    print_text(text);
  }
}

void Invocation::print(const Json& result) const { print(result, field_table(result).text()); }

std::map<std::string_view, RegisteredCommand>& commands() {
  static std::map<std::string_view, RegisteredCommand> registered;
  return registered;
}

std::vector<std::string> command_names() {
  std::vector<std::string> names;
  for (const auto& [name, command] : commands()) names.emplace_back(name);
  return names;
}

}  // namespace forsmith::cli
