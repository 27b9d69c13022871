#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/family.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/file_options.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/signing_options.hpp"
#include "schemes/files/key_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace forsmith::cli {
namespace {

class KeygenCommand final : public Command {
 public:
  void declare(Options& options) override {
    scheme_.declare(options);
    options.add("--secret-key FILE", secret_path_, "Where to write it, with mode 0600; - is standard output")
        .required();
    options.add("--public-key FILE", public_path_, "Where to write it; - is standard output").required();
    options.add("--seed HEX", seed_, from_hex,
                "Derive the keys from this: SK.seed, SK.prf and PK.seed (SPHINCS+), the whole secret key "
                "(SPHINCS-256), or x and u (Picnic)");
    options.add("--format NAME", format_, parse_key_format, "raw (the default), hex, or for SLH-DSA pem or der")
        .suggests(key_format_names());
    options.flag("--force", force_, "Replace an existing secret key");
  }

  Exit run(const Invocation& invocation) override {
    const auto scheme = scheme_.make(invocation);
    check_files_differ(invocation, {}, {{"--secret-key", secret_path_}, {"--public-key", public_path_}});
    require_key_format(*scheme, format_);
    protect_secret_keys(*scheme);

    const KeyPair keys = generate(*scheme);
    // Another run may have written a key in the meantime.
    protect_secret_keys(*scheme);
    StagedFile secret_file(secret_path_, encode_key(*scheme, KeyKind::secret_key, keys.secret_key, format_),
                           Access::owner_only);
    StagedFile public_file(public_path_, encode_key(*scheme, KeyKind::public_key, keys.public_key, format_));
    secret_file.commit();
    public_file.commit();

    if (!is_standard_stream(secret_path_) && !is_standard_stream(public_path_)) {
      invocation.print({{"scheme", scheme->name()},
                        {"public_key", to_hex(keys.public_key)},
                        {"secret_key_file", secret_path_.string()},
                        {"public_key_file", public_path_.string()}});
    }
    return Exit::yes;
  }

 private:
  [[nodiscard]] KeyPair generate(const Scheme& scheme) const {
    const HashingProgress progress("making the key", analyse(scheme).hashes.value_or(HashCounts{}).keygen);
    return seed_ ? scheme.generate(*seed_) : scheme.generate_random();
  }

  void protect_secret_keys(const Scheme& scheme) const {
    if (force_) return;
    if (has_content(secret_path_)) {
      throw InputError(fmt::format("{} exists; --force replaces a secret key", quoted_path(secret_path_)));
    }
    if (has_content(public_path_) && holds_secret_key(scheme, public_path_)) {
      throw InputError(fmt::format("{} holds a secret key; --force replaces it", quoted_path(public_path_)));
    }
  }

  static bool has_content(const std::filesystem::path& path) {
    std::error_code error;
    return !is_standard_stream(path) && is_regular_file(path, error) && !is_empty(path, error);
  }

  static bool holds_secret_key(const Scheme& scheme, const std::filesystem::path& path) {
    try {
      return !read_key(scheme, KeyKind::secret_key, path).empty();
    } catch (const InputError&) {
      return false;
    }
  }

  SchemeArgument scheme_;
  std::filesystem::path secret_path_;
  std::filesystem::path public_path_;
  std::optional<Bytes> seed_;
  KeyFormat format_ = KeyFormat::raw;
  bool force_ = false;
};

const Registration<KeygenCommand> keygen_command({
    .name = "keygen",
    .summary = "Make a key pair",
    .example = "forsmith keygen slh-dsa-shake-128f --secret-key demo.key --public-key demo.pub",
});

}  // namespace
}  // namespace forsmith::cli
