#include "cli/frame/issued_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/frame/file_options.hpp"
#include "cli/frame/output.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

FieldEncoding parse_field_encoding(const std::string& text) {
  const std::string name = lower_case(trimmed(text));
  if (name != "hex" && name != "base64") throw InputError(fmt::format("'{}' is not hex or base64", printable(text)));
  return name == "hex" ? FieldEncoding::hex : FieldEncoding::base64;
}

}  // namespace

void IssuedOptions::declare(Options& options) {
  options.add("SCHEME", first_word_, "NAME[:key=value,...] (default: the one that the public key names)");
  options.repeated("PATH", words_,
                   "Folders, captures, certificates, CMS files and detached signatures; - is standard input");
  options.add("--public-key FILE", key_path_, "The key in any usual form, or a certificate").required();
  declare_reading(options);
}

void IssuedOptions::declare_as_capture(Options& options) {
  options.repeated("--capture PATH", words_, "Signatures that the key issued, as 'audit' reads them; may be repeated")
      .needs("--public-key");
  options.add("--public-key FILE", key_path_, "The key that issued them, or its certificate").needs("--capture");
  declare_reading(options);
}

void IssuedOptions::declare_reading(Options& options) {
  options
      .add("--encoding NAME", files_.encoding, parse_field_encoding, "Of a capture's fields: hex (default) or base64")
      .suggests({"hex", "base64"});
  options.add("--prehash NAME", files_.prehash, Prehash::parse, "The signatures are HashSLH-DSA with this function")
      .suggests(Prehash::names());
}

IssuedInput IssuedOptions::open(const Invocation& invocation, std::optional<std::string> spec) const {
  if (first_word_) spec = first_word_;
  if (!spec || words_.empty()) throw InputError("SCHEME and PATH are required");
  IssuedInput input{make_scheme(*spec, invocation.backend), {}, files_};
  input.files.paths.assign(words_.begin(), words_.end());
  for (const auto& path : input.files.paths)
    check_files_differ(invocation, {{"--public-key", key_path_}, {"PATH", path}}, {});
  input.public_key = read_key(*input.scheme, KeyKind::public_key, key_path_);
  return input;
}

bool IssuedLog::List::add(const Origin& origin, const std::string& text) {
  constexpr std::size_t most_listed = 1000;
  if (++count > most_listed) return false;
  first.emplace_back(origin, text);
  return true;
}

Json IssuedLog::List::json(const char* text_name) const {
  Json items = Json::array();
  for (const auto& [origin, text] : first) {
    items.push_back({{"file", origin.file.string()}, {"line", origin.line}, {text_name, text}});
  }
  return items;
}

IssuedListener IssuedLog::listener() {
  const auto warn_in = [](List& list) {
    return [&list](const Origin& origin, const std::string& text) {
      if (list.add(origin, text)) print_warning(fmt::format("{}: {}", origin.text(), text));
    };
  };
  return {.bad = warn_in(bad_),
          .skipped =
              [this](const Origin& origin, const std::string& reason) {
                if (skipped_.add(origin, reason)) print_note(fmt::format("skipped {}: {}", origin.text(), reason));
              },
          .warn = warn_in(warned_),
          .progress =
              [this](std::uint64_t items) {
                if (progress_) progress_->update(static_cast<double>(items), 0);
              }};
}

void IssuedLog::finish(Json& result) {
  progress_.reset();
  const auto note_rest = [](const List& list, std::string_view what) {
    if (list.count > list.first.size()) print_warning(fmt::format("{} more {}", list.count - list.first.size(), what));
  };
  note_rest(bad_, "records are bad");
  note_rest(skipped_, "items were skipped");
  note_rest(warned_, "records have warnings");
  result["bad_records"] = bad_.json("fault");
  result["skipped"] = skipped_.count;
  result["skipped_files"] = skipped_.json("reason");
}

}  // namespace forsmith::cli
