// CLI11 finds the command, enforces each option's constraints and lays out the help. This is the only source that
// includes it, because it is slow to compile.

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

/// CLI11 reads `[a,b]` as a list, `[[aabb]]` as `[ab]`, `--name=` as lacking its value and `++` as the command's end.
/// A final NUL, which no real argument has, makes it take each of them as plain text.
std::string shielded(std::string argument) {
  if (argument.ends_with(']') || argument.ends_with('=') || argument == "++") argument += '\0';
  return argument;
}

std::string unshielded(std::string argument) {
  if (argument.ends_with('\0')) argument.pop_back();
  return argument;
}

void add_to_app(CLI::App& app, const Options& options) {
  for (const Option& option : options.all()) {
    CLI::Option* const added = option.is_flag() ? app.add_flag(option.name)->disable_flag_override()
                                                : app.add_option(option.name)->type_name(option.value_name);
    added->description(option.help)->required(option.is_required);
    if (option.is_repeatable) added->take_all();
    if (option.is_repeatable && option.is_positional()) added->expected(1, -1)->allow_extra_args();
  }
  for (const Option& option : options.all()) {
    for (const std::string& other : option.excluded) app.get_option(option.name)->excludes(other);
    for (const std::string& other : option.needed) app.get_option(option.name)->needs(other);
  }
}

void store_values(const CLI::App& app, const Options& options) {
  for (const Option& option : options.all()) {
    try {
      for (const std::string& value : app.get_option(option.name)->results()) option.store(unshielded(value));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", option.name, error.what()));
    }
  }
}

[[noreturn]] void refuse_command(const std::string& typed) {
  throw InputError(fmt::format("unknown command '{}'{} ('forsmith --help' lists them all)", printable(typed),
                               did_you_mean(typed, command_names())));
}

std::vector<std::string> commands_with_option(const std::string& name) {
  std::vector<std::string> owners;
  for (const auto& [command_name, registered] : commands()) {
    const std::unique_ptr<Command> command = registered.make();
    Options options;
    command->declare(options);
    if (options.find(name) != nullptr) owners.emplace_back(command_name);
  }
  return owners;
}

[[noreturn]] void refuse_option(const std::string& typed, const Options& options) {
  std::vector<std::string> names{"--help"};
  for (const Option& option : options.all()) {
    if (!option.is_positional()) names.push_back(option.name);
  }
  const std::vector<std::string> owners = commands_with_option(typed);
  throw InputError(fmt::format("unknown option '{}'{}{}", printable(typed), did_you_mean(typed, names),
                               owners.empty() ? "" : fmt::format(" (it is an option of {})", join(owners, ", "))));
}

/// CLI11's complaint in this program's words. CLI11 starts with the option's name, and ends with that of the other
/// option if there are two.
std::string reworded(const CLI::ParseError& error, const Options& options) {
  const std::string text = error.what();
  const std::string first = text.substr(0, text.find_first_of(": "));
  const std::string last = text.substr(text.rfind(' ') + 1);
  const Option* const option = options.find(first) != nullptr ? options.find(first) : options.find("--" + first);
  if (option == nullptr) return unshielded(text);
  if (error.get_name() == "RequiredError") return fmt::format("{} is required", option->syntax());
  if (error.get_name() == "RequiresError") return fmt::format("{} needs {}", first, last);
  if (error.get_name() == "ExcludesError") return fmt::format("give {} or {}, not both", first, last);
  if (option->is_flag()) return fmt::format("{} takes no value", option->name);
  if (last == "missing") return fmt::format("{} needs a value: {}", first, option->syntax());
  return fmt::format("{} may be given only once", first);
}

/// The program as a CLI11 application, with a subcommand for each command. A command is made, and declares its
/// options, only once the arguments name it.
class CommandLine {
 public:
  CommandLine() {
    program_.allow_extras()->require_subcommand(0, 1)->group("Commands");
    program_.get_formatter()->column_width(30);
    program_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program_.get_formatter()->label("REQUIRED", "(required)");
    for (const auto& [name, registered] : commands()) {
      program_.add_subcommand(std::string(name), std::string(registered.info.summary))
          ->preparse_callback([this, chosen = std::string(name)](std::size_t /*arguments*/) { choose(chosen); });
    }
    help_command_ = program_.add_subcommand("help", "Show a command's options and an example");
    help_command_->add_option("COMMAND");
    request_.invocation.declare(program_options_);
    program_options_.flag("--version", request_.wants_version, "Print the version and commit");
    add_to_app(program_, program_options_);
  }

  Request parse(std::vector<std::string> arguments) {
    std::ranges::transform(arguments, arguments.begin(), shielded);
    std::ranges::reverse(arguments);  // CLI11 takes them last first.
    try {
      program_.parse(arguments);
    } catch (const CLI::CallForHelp&) {
      if (chosen_ == nullptr) refuse_leftovers();
      return {.help = help_text()};
    } catch (const CLI::ParseError& error) {
      // A misspelt option also leaves a required one missing, so it is the cause to name.
      refuse_leftovers();
      throw InputError(reworded(error, options_in_force()));
    }
    if (help_command_->parsed()) {
      for (const std::string& name : help_command_->get_option("COMMAND")->results()) choose(unshielded(name));
      return {.help = help_text()};
    }
    refuse_leftovers();
    store_values(program_, program_options_);
    if (chosen_ != nullptr) store_values(*chosen_, command_options_);
    return std::move(request_);
  }

 private:
  void choose(const std::string& name) {
    if (!commands().contains(name)) refuse_command(name);
    chosen_ = program_.get_subcommand(name);
    request_.command = commands().at(name).make();
    request_.command->declare(command_options_);
    request_.invocation.declare(command_options_);
    add_to_app(*chosen_, command_options_);
  }

  [[nodiscard]] const Options& options_in_force() const {
    return chosen_ == nullptr ? program_options_ : command_options_;
  }

  void refuse_leftovers() const {
    std::vector<std::string> leftovers = program_.remaining(/*recurse=*/true);
    std::erase(leftovers, "--");
    if (leftovers.empty()) return;
    const std::string first = unshielded(leftovers.front());
    if (chosen_ == nullptr && !first.starts_with('-')) refuse_command(first);
    // The value of a misspelt option is left over too, so the option is the cause.
    const auto unknown = std::ranges::find_if(leftovers, [](const auto& text) { return text.starts_with('-'); });
    if (unknown != leftovers.end()) refuse_option(unknown->substr(0, unknown->find('=')), options_in_force());
    throw InputError(fmt::format("unexpected argument '{}'; quote a value that has spaces", printable(first)));
  }

  /// The example is not CLI11's footer, since newer versions reflow that.
  [[nodiscard]] std::string help_text() const {
    const CLI::App& app = chosen_ == nullptr ? program_ : *chosen_;
    const std::string name = chosen_ == nullptr ? "forsmith" : "forsmith " + chosen_->get_name();
    std::string text(trimmed(app.get_formatter()->make_help(&app, name, CLI::AppFormatMode::Normal)));
    if (chosen_ == nullptr) {
      return text + "\n\nExit codes: 0 yes, 1 no, 2 bad input, 3 the environment failed, 130 interrupted.\n";
    }
    text += "\n\nExample:\n";
    for (const std::string_view line : split(commands().at(chosen_->get_name()).info.example, '\n')) {
      text += fmt::format("  {}\n", line);
    }
    return text;
  }

  CLI::App program_{"Forsmith estimates what forging a hash-based signature costs, and proves it by forging one."};
  CLI::App* help_command_ = nullptr;
  CLI::App* chosen_ = nullptr;
  Options program_options_;
  Options command_options_;
  Request request_;
};

}  // namespace

Request parse_arguments(std::vector<std::string> arguments) { return CommandLine().parse(std::move(arguments)); }

}  // namespace forsmith::cli
