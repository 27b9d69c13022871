#include "cli/frame/issued_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/frame/file_options.hpp"
#include "cli/frame/output.hpp"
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

IssuedListener IssuedLog::listener() {
  const auto warn_in = [](List& list) {
    return [&list](const Origin& origin, const std::string& text) {
      if (list.add(origin, text)) print_warning(fmt::format("{}: {}", origin.text(), text));
    };
  };
  return {.bad = warn_in(notes_.bad),
          .skipped =
              [this](const Origin& origin, const std::string& reason) {
                if (notes_.skipped.add(origin, reason))
                  print_note(fmt::format("skipped {}: {}", origin.text(), reason));
              },
          .warn = warn_in(warned_),
          .progress =
              [this](std::uint64_t items) {
                items_ = items;
                if (progress_) progress_->update(static_cast<double>(items), 0);
              },
          .reading =
              [this](const Origin& origin, std::uint64_t bytes, std::uint64_t total_bytes) {
                if (!progress_) return;
                progress_->update(static_cast<double>(items_), 0,
                                  fmt::format("{}% of what {} signs", 100 * bytes / total_bytes,
                                              quoted_path(origin.file.filename())));
              }};
}

void IssuedLog::finish(Json& result) {
  progress_.reset();
  const auto note_rest = [](const List& list, std::string_view what) {
    if (list.count > list.first.size()) print_warning(fmt::format("{} more {}", list.count - list.first.size(), what));
  };
  note_rest(notes_.bad, "records are bad");
  note_rest(notes_.skipped, "items were skipped");
  note_rest(warned_, "records have warnings");
  notes_.add_json(result);
}

}  // namespace forsmith::cli
