#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/capture/issued.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/signing_options.hpp"

namespace forsmith::cli {

/// `--encoding`, of the fields in captures.
void declare_encoding(Options& options, FieldEncoding& encoding);

/// Whether the first of the words `[SCHEME] PATH...` is a path. An existing file is, unless it is also a scheme's name
/// and other words follow. A missing one is if its name has a dot or a slash.
[[nodiscard]] bool is_path_not_scheme(const std::string& first_word, bool has_more_words);

/// The arguments of `read_issued`.
struct IssuedInput {
  std::unique_ptr<Scheme> scheme;
  Bytes public_key;
  IssuedFiles files;
};

/// The options that name a public key and the signatures that it issued: --public-key, --encoding, --prehash,
/// --context, --context-text and --internal, and the paths.
class IssuedOptions {
 public:
  /// Takes the paths as `[SCHEME] PATH...`, and requires them.
  void declare(Options& options, bool key_is_optional = false);
  /// Takes the paths as `--capture PATH`, which may be repeated or left out. The command declares its own SCHEME
  /// and --public-key, and passes that on with `use_key`.
  void declare_as_capture(Options& options);
  void use_key(const std::filesystem::path& path) { key_path_ = path; }

  [[nodiscard]] bool has_paths() const { return first_word_ || !words_.empty(); }
  [[nodiscard]] bool has_key() const { return !key_path_.empty(); }
  /// The SCHEME that `declare` took, if the first word is one.
  [[nodiscard]] std::optional<std::string> spec() const;
  /// The paths and how to read them, without what the key's file adds. Throws InputError if there is no path.
  [[nodiscard]] IssuedFiles files() const;
  /// Reads the key. `own_spec` is the command's own SCHEME, if it has one. Without a SCHEME, the key must name it.
  [[nodiscard]] IssuedInput open(const Invocation& invocation,
                                 const std::optional<std::string>& own_spec = std::nullopt) const;

 private:
  void declare_reading(Options& options);

  std::optional<std::string> first_word_;
  std::vector<std::string> words_;
  std::filesystem::path key_path_;
  FieldEncoding encoding_ = FieldEncoding::hex;
  ModeOptions mode_;
};

}  // namespace forsmith::cli
