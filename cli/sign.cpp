#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/family.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/file_options.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/signing_options.hpp"
#include "schemes/files/key_file.hpp"
#include "support/files.hpp"

namespace forsmith::cli {
namespace {

void warn_of_weak_prehash(const Framing& framing, const Analysis& analysis) {
  const std::optional<Prehash> prehash = Prehash::from_oid(framing.prehash_oid);
  const double level = analysis.bounds.front().bits(1);
  if (!prehash || prehash->collision_bits() >= level) return;
  print_warning(
      fmt::format("the pre-hash {} gives {} bits, below the set's {:.0f}: one collision of it forges a signature",
                  prehash->name(), prehash->collision_bits(), std::floor(level)));
}

class SignCommand final : public Command {
 public:
  void declare(Options& options) override {
    scheme_.declare_optional(options);
    options.add("--secret-key FILE", key_path_, "The key in any usual form; - is standard input").required();
    message_.declare(options);
    options.add("--signature FILE", signature_path_, "Where to write it, as raw bytes; - is standard output")
        .required();
    options.flag("--deterministic", deterministic_, "Give the same signature every time, instead of hedging");
  }

  Exit run(const Invocation& invocation) override {
    check_files_differ(invocation, {{"--secret-key", key_path_}, {"--message", message_.path()}},
                       {{"--signature", signature_path_}});
    const OpenedKey key = scheme_.open_key(invocation, KeyKind::secret_key, key_path_);
    const Scheme* const scheme = key.scheme.get();
    const auto signer = scheme->signer(key.key);
    const Analysis analysis = analyse(*scheme);
    const Message message = message_.open();
    const SignOptions options{.framing = message_.framing(), .hedged = !deterministic_ && scheme->can_hedge()};
    const Bytes signature = [&] {
      const HashingProgress progress("signing", analysis.hashes.value_or(HashCounts{}).sign);
      return signer->sign(message, options);
    }();
    write_file(signature_path_, signature);
    warn_of_weak_prehash(options.framing, analysis);

    if (!is_standard_stream(signature_path_)) {
      invocation.print({{"scheme", scheme->name()},
                        {"hedged", options.hedged},
                        {"signature_bytes", signature.size()},
                        {"signature_file", signature_path_.string()}});
    }
    return Exit::yes;
  }

 private:
  SchemeArgument scheme_;
  MessageOptions message_;
  std::filesystem::path key_path_;
  std::filesystem::path signature_path_;
  bool deterministic_ = false;
};

const Registration<SignCommand> sign_command({
    .name = "sign",
    .summary = "Sign a message",
    .example = "forsmith keygen slh-dsa-shake-128f --secret-key demo.key --public-key demo.pub\n"
               "echo hello | forsmith sign slh-dsa-shake-128f --secret-key demo.key --message - --signature demo.sig",
});

}  // namespace
}  // namespace forsmith::cli
