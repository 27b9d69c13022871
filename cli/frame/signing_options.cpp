#include "cli/frame/signing_options.hpp"

#include "cli/frame/output.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/message_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace forsmith::cli {

void SchemeArgument::declare(Options& options) {
  options.add("SCHEME", spec_, "NAME[:key=value,...]; 'forsmith schemes' lists the names").required();
}

void SchemeArgument::declare_optional(Options& options) {
  options.add("SCHEME", spec_, "NAME[:key=value,...] (default: the one that the key names)");
}

std::unique_ptr<Scheme> SchemeArgument::make(const Invocation& invocation) const {
  std::unique_ptr<Scheme> scheme = make_scheme(spec_.value(), invocation.backend);
  if (!scheme->warning().empty()) print_warning(scheme->warning());
  return scheme;
}

OpenedKey SchemeArgument::open_key(const Invocation& invocation, KeyKind kind,
                                   const std::filesystem::path& path) const {
  OpenedKey key = forsmith::open_key(spec_, kind, path, invocation.backend);
  if (!key.scheme->warning().empty()) print_warning(key.scheme->warning());
  return key;
}

void ModeOptions::declare(Options& options) {
  options.add("--context HEX", context, from_hex, "SLH-DSA's context string, up to 255 bytes");
  options
      .add(
          "--context-text TEXT", context, [](const std::string& text) { return to_bytes(text); }, "The same, as text")
      .excludes("--context");
  options
      .add("--prehash NAME", prehash, Prehash::parse, "HashSLH-DSA with this function, such as sha2-256 or shake-256")
      .suggests(Prehash::names());
  options.flag("--internal", internal, "FIPS 205's internal interface, which puts nothing before the message")
      .excludes("--context")
      .excludes("--context-text")
      .excludes("--prehash");
}

void MessageOptions::declare(Options& options) {
  const auto parse_path = [](const std::string& text) {
    if (text.empty()) throw InputError("it needs a file name");
    return text;
  };
  options.add("--message FILE", path_, parse_path, "The message, of any size; - is standard input");
  options.add("--digest HEX", digest_, from_hex, "The message's digest under --prehash, in place of the message")
      .excludes("--message")
      .needs("--prehash");
  mode_.declare(options);
}

Framing MessageOptions::framing() const {
  return {.context = mode_.context,
          .prehash_oid = mode_.prehash ? mode_.prehash->oid() : Bytes(),
          .internal = mode_.internal};
}

Message MessageOptions::open() const {
  if (!digest_ && path_.empty()) throw InputError("--message FILE is required");
  if (!mode_.prehash) return message_from_file(path_);
  if (digest_) require_size(*digest_, mode_.prehash->digest_bytes(), "digest", mode_.prehash->name());
  // A Message owns its prefix but only borrows its body, so the digest goes in as a prefix.
  return Message().prefixed(
      digest_ ? *digest_ : mode_.prehash->digest([this](const Message::Sink& sink) { stream_file(path_, sink); }));
}

}  // namespace forsmith::cli
