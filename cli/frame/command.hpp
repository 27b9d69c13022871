#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "cli/frame/options.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::cli {

using Json = nlohmann::ordered_json;

/// Commands return `yes`, `no` or `interrupted`. The others come from exceptions.
enum class Exit : std::uint8_t { yes = 0, no = 1, bad_input = 2, environment = 3, interrupted = 130 };

/// The options that every command has. `--threads` is in force before a command runs.
struct Invocation {
  bool json = false;
  unsigned threads = 0;  ///< 0 means one for each core
  Backend backend = Backend::fastest;
  /// All that was typed after the program's name.
  std::vector<std::string> arguments{};

  void declare(Options& options);

  /// Prints the command's one result: the object with `--json`, else the text.
  void print(const Json& result, std::string_view text) const;
  /// The same, with a line for each field as the text.
  void print(const Json& result) const;
};

class Command : public Interface {
 public:
  /// Binds each option to a member.
  virtual void declare(Options& options) = 0;
  virtual Exit run(const Invocation& invocation) = 0;
};

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  /// Shell lines that run as they stand in an empty folder. A test runs them all.
  std::string_view example;
};

struct RegisteredCommand {
  CommandInfo info;
  std::unique_ptr<Command> (*make)();
};

/// Every command, by name.
std::map<std::string_view, RegisteredCommand>& commands();
std::vector<std::string> command_names();

/// A constant of this type, in the command's own file, adds the command to the program.
template <class Type>
struct Registration {
  explicit Registration(const CommandInfo& info) noexcept {
    commands().emplace(info.name,
                       RegisteredCommand{info, []() -> std::unique_ptr<Command> { return std::make_unique<Type>(); }});
  }
};

}  // namespace forsmith::cli
