#include "cli/frame/signing_options.hpp"

#include "cli/frame/output.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/message_file.hpp"

namespace forsmith::cli {

void SchemeArgument::declare(Options& options) {
  options.add("SCHEME", spec_, "NAME[:key=value,...]; 'forsmith schemes' lists the names").required();
}

std::unique_ptr<Scheme> SchemeArgument::make(const Invocation& invocation) const {
  std::unique_ptr<Scheme> scheme = make_scheme(spec_, invocation.backend);
  if (!scheme->warning().empty()) print_warning(scheme->warning());
  return scheme;
}

void MessageOptions::declare(Options& options) {
  options.add("--message FILE", path_, "The message, of any size; - is standard input").required();
  options.add("--context HEX", context_, from_hex, "SLH-DSA's context string, up to 255 bytes");
  options
      .add("--prehash NAME", prehash_, Prehash::parse, "HashSLH-DSA with this function, such as sha2-256 or shake-256")
      .suggests(Prehash::names());
  options.flag("--internal", internal_, "FIPS 205's internal interface, which puts nothing before the message")
      .excludes("--context")
      .excludes("--prehash");
}

Framing MessageOptions::framing() const {
  return {.context = context_, .prehash_oid = prehash_ ? prehash_->oid() : Bytes(), .internal = internal_};
}

Message MessageOptions::open() const {
  if (!prehash_) return message_from_file(path_);
  // A prefix is owned by the message, where a body is only borrowed.
  return Message().prefixed(prehash_->digest([this](const Message::Sink& sink) { stream_file(path_, sink); }));
}

}  // namespace forsmith::cli
