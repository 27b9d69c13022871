#include "cli/frame/issued_options.hpp"

#include <fmt/format.h>

#include <system_error>

#include "cli/frame/file_options.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

FieldEncoding parse_field_encoding(const std::string& text) {
  const std::string name = lower_case(trimmed(text));
  if (name != "hex" && name != "base64") throw InputError(fmt::format("'{}' is not hex or base64", printable(text)));
  return name == "hex" ? FieldEncoding::hex : FieldEncoding::base64;
}

}  // namespace

void declare_encoding(Options& options, FieldEncoding& encoding) {
  options.add("--encoding NAME", encoding, parse_field_encoding, "Of a capture's fields: hex (default) or base64")
      .suggests({"hex", "base64"});
}

bool is_path_not_scheme(const std::string& first_word, bool has_more_words) {
  std::error_code ignored;
  if (is_standard_stream(first_word)) return true;
  if (!std::filesystem::exists(std::filesystem::symlink_status(first_word, ignored))) {
    // No scheme's name has a dot or a slash, so such a word is a missing file.
    return first_word.substr(0, first_word.find(':')).find_first_of("./") != std::string::npos;
  }
  try {
    return !has_more_words || make_scheme(first_word) == nullptr;
  } catch (const InputError&) {
    return true;
  }
}

void IssuedOptions::declare(Options& options, bool key_is_optional) {
  options.add("SCHEME", first_word_, "NAME[:key=value,...] (default: the one that the public key names)");
  options.repeated("PATH", words_,
                   "Folders, captures, certificates, CMS files and detached signatures; - is standard input");
  options.add("--public-key FILE", key_path_, "The key in any usual form, or a certificate").is_required =
      !key_is_optional;
  declare_reading(options);
}

void IssuedOptions::declare_as_capture(Options& options) {
  options.repeated("--capture PATH", words_, "Signatures that the key issued, as 'audit' reads them; may be repeated")
      .needs("--public-key");
  declare_reading(options);
}

void IssuedOptions::declare_reading(Options& options) {
  declare_encoding(options, encoding_);
  mode_.declare(options);
}

std::optional<std::string> IssuedOptions::spec() const {
  return first_word_ && !is_path_not_scheme(*first_word_, !words_.empty()) ? first_word_ : std::nullopt;
}

IssuedFiles IssuedOptions::files() const {
  IssuedFiles files{
      .encoding = encoding_, .prehash = mode_.prehash, .context = mode_.context, .internal = mode_.internal};
  if (first_word_ && !spec()) files.paths.emplace_back(*first_word_);
  files.paths.insert(files.paths.end(), words_.begin(), words_.end());
  if (files.paths.empty()) {
    throw InputError(first_word_ ? fmt::format("PATH is required, and there is no file '{}'", printable(*first_word_))
                                 : "PATH is required");
  }
  return files;
}

IssuedInput IssuedOptions::open(const Invocation& invocation, const std::optional<std::string>& own_spec) const {
  if (!has_key()) throw InputError("--public-key FILE is required");
  IssuedFiles to_read = files();
  for (const auto& path : to_read.paths)
    check_files_differ(invocation, {{"--public-key", key_path_}, {"PATH", path}}, {});
  OpenedKey key = open_key(own_spec ? own_spec : spec(), KeyKind::public_key, key_path_, invocation.backend);
  to_read.key_prehash = key.prehash;
  to_read.key_certificate = std::move(key.certificate);
  return {std::move(key.scheme), std::move(key.key), std::move(to_read)};
}

}  // namespace forsmith::cli
