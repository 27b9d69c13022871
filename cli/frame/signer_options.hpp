#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/frame/options.hpp"
#include "oracle/signers/command.hpp"

namespace forsmith::cli {

/// The options that name the user's own signer: a library or a command.
struct SignerOptions {
  std::optional<std::filesystem::path> library;
  std::string symbol_prefix;
  std::optional<std::string> command;
  std::optional<std::filesystem::path> public_key;
  double timeout_seconds = oracle::SignerCommand::usual_timeout_seconds;

  void declare(Options& options);

  /// From now on, if the library crashes, exits or overruns the timeout, the program says so and exits with 3.
  void guard_library() const;
};

}  // namespace forsmith::cli
