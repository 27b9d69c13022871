#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "oracle/signers/command.hpp"

namespace forsmith {

/// The user's own implementation, which a private oracle serves in place of ours. Set one of `library`, `command` and
/// `function`.
struct UsersSigner {
  /// A shared library with the NIST signature API. The oracle has it make a new key.
  std::optional<std::filesystem::path> library{};
  /// What the names of the library's functions start with.
  std::string symbol_prefix{};
  /// As `oracle::SignerCommand` describes. It holds its own secret key.
  std::optional<std::string> command{};
  /// For one signature.
  double timeout_seconds = oracle::SignerCommand::usual_timeout_seconds;
  /// Holds its own secret key, and is served inside this process. It is called from any thread, but by one at a time.
  oracle::SignBytes function{};
  /// The key of a `command` or a `function`, unless the request names a file with it.
  Bytes public_key{};

  explicit operator bool() const { return library || has_own_key(); }
  [[nodiscard]] bool has_own_key() const { return command || function; }
};

}  // namespace forsmith
