#include "cli/frame/completion.hpp"

#include "cli/frame/command.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::cli {
namespace {

constexpr std::string_view offer_files = ":files";

std::vector<std::string> values_to_offer(const Option& option) {
  const std::string& kind = option.is_positional() ? option.name : option.value_name;
  if (kind == "SCHEME") return scheme_names();
  if (kind.starts_with("FILE") || kind == "DIR" || kind == "LIBRARY" || kind == "CAPTURE" || kind == "PATH") {
    return {std::string(offer_files)};
  }
  return option.suggestions;
}

/// `words` follow the command's name, and end with the one being typed.
std::vector<std::string> arguments_to_offer(const Options& options, std::span<const std::string> words) {
  std::size_t positionals_given = 0;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const Option* const option = words[i].starts_with('-') ? options.find(words[i]) : nullptr;
    if (option == nullptr) {
      ++positionals_given;
    } else if (!option->is_flag() && ++i + 1 == words.size()) {
      return values_to_offer(*option);
    }
  }
  std::vector<std::string> names{"--help"};
  for (const Option& option : options.all()) {
    if (!option.is_positional()) {
      names.push_back(option.name);
    } else if (!words.back().starts_with('-') && (positionals_given-- == 0 || option.is_repeatable)) {
      return values_to_offer(option);
    }
  }
  return names;
}

}  // namespace

std::vector<std::string> completions(std::span<const std::string> words) {
  std::vector<std::string> offered;
  if (words.empty()) return offered;
  if (words.size() == 1) {
    offered = words.front().starts_with('-') ? std::vector<std::string>{"--help", "--version"} : command_names();
  } else if (const auto found = commands().find(words.front()); found != commands().end()) {
    const std::unique_ptr<Command> command = found->second.make();
    Invocation invocation;
    Options options;
    command->declare(options);
    invocation.declare(options);
    offered = arguments_to_offer(options, words.subspan(1));
  }
  std::erase_if(offered,
                [&](const std::string& word) { return word != offer_files && !word.starts_with(words.back()); });
  return offered;
}

}  // namespace forsmith::cli
