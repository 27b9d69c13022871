#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/capture/verify_file.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/file_options.hpp"
#include "cli/frame/issued_options.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/signing_options.hpp"
#include "cli/frame/wording.hpp"
#include "support/errors.hpp"

namespace forsmith::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...] (default: the one that the key names)");
    options.add("FILE", signature_path_, "The same as --signature").excludes("--signature");
    options.add("--public-key FILE", key_path_, "The key in any usual form, or a certificate").required();
    options.add("--signature FILE", signature_path_, "Raw, hex or base64; or a certificate, CRL, request or CMS file");
    message_.declare(options);
    declare_encoding(options, encoding_);
  }

  Exit run(const Invocation& invocation) override {
    if (!signature_path_ && spec_ && is_path_not_scheme(*spec_, /*has_more_words=*/false)) {
      signature_path_ = std::exchange(spec_, std::nullopt);
    }
    if (!signature_path_) throw InputError("--signature FILE is required");
    check_files_differ(invocation,
                       {{"--public-key", key_path_}, {"--message", message_.path()}, {"--signature", *signature_path_}},
                       {});
    const OpenedKey key = open_key(spec_, KeyKind::public_key, key_path_, invocation.backend);
    if (!key.scheme->warning().empty()) print_warning(key.scheme->warning());
    const Verification verification = [&] {
      Progress progress("bytes");
      FileToVerify file = request(key);
      file.reading = [&](const Origin& /*origin*/, std::uint64_t bytes, std::uint64_t total_bytes) {
        progress.update(static_cast<double>(bytes), static_cast<double>(total_bytes));
      };
      return verify_file(*key.scheme, key.key, file);
    }();
    for (const std::string& warning : verification.warnings) print_warning(warning);

    Json result = {{"scheme", key.scheme->name()},
                   {"valid", verification.is_valid},
                   {"signature_bytes", verification.signature_bytes}};
    const auto add_text = [&](const char* name, const std::string& text) {
      if (!text.empty()) result[name] = text;
    };
    add_text("kind", verification.kind);
    add_text("message_file", verification.signed_file.string());
    add_text("prehash", verification.prehash ? std::string(verification.prehash->name()) : "");
    add_text("reason", with_option_names(verification.reason));
    const std::string text = field_table(result).text();
    add_text("valid_as", with_option_names(verification.valid_as));
    result["warnings"] = verification.warnings;
    invocation.print(result, text);
    return verification.is_valid ? Exit::yes : Exit::no;
  }

 private:
  [[nodiscard]] FileToVerify request(const OpenedKey& key) const {
    const ModeOptions& mode = message_.mode();
    return {.signature = signature_path_.value(),
            .message = message_.path().empty() ? std::nullopt : std::optional(message_.path()),
            .digest = message_.digest(),
            .settings = {.encoding = encoding_,
                         .prehash = mode.prehash,
                         .key_prehash = key.prehash,
                         .context = mode.context,
                         .internal = mode.internal,
                         .key_certificate = key.certificate}};
  }

  std::optional<std::string> spec_;
  std::filesystem::path key_path_;
  std::optional<std::filesystem::path> signature_path_;
  MessageOptions message_;
  FieldEncoding encoding_ = FieldEncoding::hex;
};

const Registration<VerifyCommand> verify_command({
    .name = "verify",
    .summary = "Check a signature or a signed file: exit 0 if it is valid, or 1 and why not",
    .example = "echo hello > demo.txt\n"
               "forsmith keygen slh-dsa-shake-128f --secret-key demo.key --public-key demo.pub\n"
               "forsmith sign slh-dsa-shake-128f --secret-key demo.key --message demo.txt --signature demo.sig\n"
               "forsmith verify slh-dsa-shake-128f --public-key demo.pub --message demo.txt --signature demo.sig",
});

}  // namespace
}  // namespace forsmith::cli
