#include <nlohmann/json.hpp>

#include "cli/frame/command.hpp"
#include "cli/frame/file_options.hpp"
#include "cli/frame/signing_options.hpp"
#include "schemes/files/key_file.hpp"

namespace forsmith::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    scheme_.declare(options);
    options.add("--public-key FILE", key_path_, "Raw, hex, PEM or DER, or a certificate; - is standard input")
        .required();
    message_.declare(options);
    options.add("--signature FILE", signature_path_, "Raw or hex; - is standard input").required();
  }

  Exit run(const Invocation& invocation) override {
    const auto scheme = scheme_.make(invocation);
    check_files_differ(invocation,
                       {{"--public-key", key_path_}, {"--message", message_.path()}, {"--signature", signature_path_}},
                       {});
    const Bytes public_key = read_key(*scheme, KeyKind::public_key, key_path_);
    const Bytes signature = read_signature(signature_path_);
    const bool valid = scheme->verify(public_key, message_.open(), signature, message_.framing());

    const Json result = {{"scheme", scheme->name()}, {"valid", valid}, {"signature_bytes", signature.size()}};
    invocation.print(result);
    return valid ? Exit::yes : Exit::no;
  }

 private:
  SchemeArgument scheme_;
  MessageOptions message_;
  std::filesystem::path key_path_;
  std::filesystem::path signature_path_;
};

const Registration<VerifyCommand> verify_command({
    .name = "verify",
    .summary = "Check a signature: exit 0 if it is valid, 1 if not",
    .example = "echo hello > demo.txt\n"
               "forsmith keygen slh-dsa-shake-128f --secret-key demo.key --public-key demo.pub\n"
               "forsmith sign slh-dsa-shake-128f --secret-key demo.key --message demo.txt --signature demo.sig\n"
               "forsmith verify slh-dsa-shake-128f --public-key demo.pub --message demo.txt --signature demo.sig",
});

}  // namespace
}  // namespace forsmith::cli
