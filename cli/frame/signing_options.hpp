#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "cli/frame/command.hpp"
#include "schemes/files/key_file.hpp"
#include "schemes/prehash.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::cli {

/// The SCHEME argument.
class SchemeArgument {
 public:
  /// Declares SCHEME as required.
  void declare(Options& options);
  /// Declares SCHEME as optional, for a command whose key file may name it.
  void declare_optional(Options& options);

  /// These two also print the scheme's warning, if it has one.
  [[nodiscard]] std::unique_ptr<Scheme> make(const Invocation& invocation) const;
  [[nodiscard]] OpenedKey open_key(const Invocation& invocation, KeyKind kind, const std::filesystem::path& path) const;

 private:
  std::optional<std::string> spec_;
};

/// The options that say how bytes are signed: --context, --context-text, --prehash and --internal.
struct ModeOptions {
  Bytes context;
  std::optional<Prehash> prehash;
  bool internal = false;

  void declare(Options& options);
};

/// The options that say which bytes are signed.
class MessageOptions {
 public:
  void declare(Options& options);

  /// Empty unless --message is given.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::optional<Bytes>& digest() const { return digest_; }
  [[nodiscard]] const ModeOptions& mode() const { return mode_; }
  [[nodiscard]] Framing framing() const;
  /// The file, or with `--prehash` its digest. Throws InputError if neither is given.
  [[nodiscard]] Message open() const;

 private:
  std::filesystem::path path_;
  std::optional<Bytes> digest_;
  ModeOptions mode_;
};

}  // namespace forsmith::cli
