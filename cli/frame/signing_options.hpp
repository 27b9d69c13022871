#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "cli/frame/command.hpp"
#include "schemes/prehash.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::cli {

/// The required SCHEME argument.
class SchemeArgument {
 public:
  void declare(Options& options);
  /// Also prints the scheme's warning, if it has one.
  [[nodiscard]] std::unique_ptr<Scheme> make(const Invocation& invocation) const;

 private:
  std::string spec_;
};

/// The options that say which bytes are signed.
class MessageOptions {
 public:
  void declare(Options& options);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Framing framing() const;
  /// The file, or with `--prehash` its digest.
  [[nodiscard]] Message open() const;

 private:
  std::filesystem::path path_;
  Bytes context_;
  std::optional<Prehash> prehash_;
  bool internal_ = false;
};

}  // namespace forsmith::cli
