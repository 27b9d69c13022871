#include "oracle/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/frame/campaign_output.hpp"
#include "cli/frame/findings_output.hpp"
#include "cli/frame/interruption.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/signer_options.hpp"
#include "oracle/client.hpp"
#include "oracle/signers/library.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "support/quantity.hpp"
#include "support/shell.hpp"
#include "support/text.hpp"
#include "support/work_watch.hpp"

namespace forsmith::cli {
namespace {

class CheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...]").required();
    signer_.declare(options);
    options.add("--oracle HOST:PORT", endpoint_, oracle::parse_endpoint, "Check the signer behind this oracle")
        .excludes("--signer")
        .excludes("--signer-command");
    options.add(
        "--signatures N", options_.signatures,
        [](const std::string& text) { return parse_count_between(text, 1, std::uint64_t{1} << 30U); },
        "Ask for at most this many (default: 1000, or more if the set needs them)");
    options.add("--max-time T", options_.max_seconds, parse_seconds,
                "Stop asking after this long (default: 50s, or no limit with --signatures)");
    options.flag("--require-all", requires_all_, "Also exit 1 if a test could not be run");
    options.add("--save DIR", save_folder_, "Write capture.csv and public.key to this new folder, for audit and forge");
  }

  Exit run(const Invocation& invocation) override {
    const std::unique_ptr<Scheme> scheme = make_scheme(spec_, invocation.backend);
    const oracle::CheckReport report = check(*scheme);
    const auto untested = std::ranges::count(report.tests, oracle::TestResult::not_tested, &oracle::SignerTest::result);
    const bool has_passed = !report.has_failure() && (!requires_all_ || untested == 0);
    const std::optional<std::string> forge = forge_command(*scheme, report);

    Json json = oracle::to_json_object(report, *scheme);
    json["passed"] = has_passed;
    json["forge_command"] = forge ? Json(*forge) : Json();
    std::string text = report_text(*scheme, report);
    if (forge) text += fmt::format("\nA forgery is within reach. To make it:\n  {}\n", *forge);
    if (report.has_failure()) {
      text += fmt::format("\nThe signer FAILED {} of {} tests.\n", report.audit.findings.size(), report.tests.size());
    } else {
      text += fmt::format(
          "\nNo flaw was found{}.\n",
          untested == 0 ? "" : fmt::format(", but {} of {} tests could not be run", untested, report.tests.size()));
    }
    invocation.print(json, text);
    return has_passed ? Exit::yes : Exit::no;
  }

 private:
  oracle::CheckReport check(const Scheme& scheme) {
    if (save_folder_ && exists(*save_folder_) && !is_empty(*save_folder_)) {
      throw InputError(fmt::format("--save: {} is not empty", quoted_path(*save_folder_)));
    }
    const std::stop_token stop = catch_interruption();
    const WorkWatch watch({.stop = stop});
    const oracle::CheckedSigner signer = open_signer(scheme, stop);
    if (save_folder_) save_signatures(signer.public_key);
    Progress progress("signatures");
    options_.progress = [&](std::uint64_t done, std::uint64_t planned) {
      progress.update(static_cast<double>(done), static_cast<double>(planned));
    };
    return oracle::check_signer(scheme, signer, options_);
  }

  oracle::CheckedSigner open_signer(const Scheme& scheme, const std::stop_token& stop) {
    std::optional<Bytes> public_key;
    if (signer_.public_key) public_key = read_key(scheme, KeyKind::public_key, *signer_.public_key);
    if (signer_.command) {
      return {*public_key, oracle::run_signer_command(scheme, {*signer_.command, signer_.timeout_seconds, stop})};
    }
    if (endpoint_) return open_oracle(scheme, public_key, stop);
    if (!signer_.library) throw InputError("name the signer with --signer, --signer-command or --oracle");
    if (public_key)
      throw InputError("--public-key does not go with --signer, since the library makes a key for the check");
    signer_.guard_library();
    const auto library = std::make_shared<oracle::NistLibrary>(scheme, *signer_.library, signer_.symbol_prefix);
    const KeyPair keys = library->generate();
    return {keys.public_key, [library, keys](ByteView message) { return library->sign(keys.secret_key, message); },
            KeyedSigner{keys.secret_key,
                        [library](ByteView key, ByteView message) { return library->sign(key, message); }}};
  }

  oracle::CheckedSigner open_oracle(const Scheme& scheme, const std::optional<Bytes>& public_key,
                                    const std::stop_token& stop) {
    const auto client = std::make_shared<oracle::Client>(*endpoint_, stop);
    const oracle::Info info = client->info();
    if (make_scheme(info.scheme)->name() != scheme.name()) {
      throw InputError(
          fmt::format("{} signs with {}, not with {}", client->name(), printable(info.scheme), scheme.name()));
    }
    if (public_key.value_or(info.public_key) != info.public_key) {
      throw InputError(fmt::format("{} holds another key than --public-key", client->name()));
    }
    // A plan that fits the budget leaves room for the long messages, which come last.
    if (info.budget && *info.budget > info.queries) {
      const std::uint64_t left = *info.budget - info.queries;
      if (left < options_.signatures.value_or(oracle::CheckOptions::usual_signatures)) {
        if (!options_.signatures && !options_.max_seconds) options_.max_seconds = oracle::CheckOptions::usual_seconds;
        options_.signatures = left;
        print_note(fmt::format("the oracle's budget allows only {} signatures", left));
      }
    }
    return {info.public_key, [client](ByteView message) { return client->sign(message); }};
  }

  void save_signatures(ByteView public_key) {
    make_folder(*save_folder_);
    write_file(*save_folder_ / "public.key", public_key);
    const std::filesystem::path path = *save_folder_ / "capture.csv";
    const auto file = std::make_shared<std::ofstream>(path);
    *file << "message,signature\n";
    options_.keep = [file, path](ByteView message, ByteView signature) {
      if (!(*file << to_hex(message) << ',' << to_hex(signature) << std::endl)) throw_file_error("write", path);
    };
  }

  /// The `forge` command line for the cheapest finding that an attack can exploit within hours, if there is one.
  [[nodiscard]] std::optional<std::string> forge_command(const Scheme& scheme,
                                                         const oracle::CheckReport& report) const {
    constexpr double most_bits = 40;
    const auto& findings = report.audit.findings;
    const auto usable = std::ranges::find_if(
        findings, [](const Finding& finding) { return !finding.attack.empty() && finding.bits <= most_bits; });
    if (usable == findings.end()) return std::nullopt;
    std::vector<std::string> words = {"forsmith", "forge", shortest_spec(scheme), "--attack", usable->attack};
    if (endpoint_) {
      words.insert(words.end(), {"--oracle", endpoint_->text()});
    } else if (signer_.command) {
      words.insert(words.end(), {"--signer-command", *signer_.command, "--public-key", signer_.public_key->string()});
    } else {
      words.insert(words.end(), {"--signer", signer_.library->string()});
      if (!signer_.symbol_prefix.empty()) words.insert(words.end(), {"--symbol-prefix", signer_.symbol_prefix});
    }
    for (std::string& word : words) word = shell_word(word);
    return join(words, " ");
  }

  static std::string report_text(const Scheme& scheme, const oracle::CheckReport& report) {
    Table summary;
    summary.add({"scheme", scheme.name()});
    summary.add({"signatures", fmt::format("{}, of which {} do not verify", report.signatures, report.audit.invalid)});
    if (report.hedged) summary.add({"signer", *report.hedged ? "hedged" : "deterministic"});
    if (report.internal) summary.add({"interface", "FIPS 205's internal one"});
    Table tests({"test", "result", ""});
    for (const auto& [kind, result, detail] : report.tests) {
      // A failure has a paragraph of its own below.
      const bool has_failed = result == oracle::TestResult::failed;
      tests.add({std::string(words_for(kind).name), has_failed ? "FAILED" : std::string(oracle::result_name(result)),
                 has_failed ? "" : detail});
    }
    std::string text = summary.text() + '\n' + tests.text();
    for (const Finding& finding : report.audit.findings) text += '\n' + finding_text(finding);
    if (!report.audit.has_figure()) {
      text +=
          "\nNo signature verifies. Check the scheme and the public key, and sign with an empty context and no "
          "pre-hash.\n";
    }
    if (!report.limits.empty()) text += "\nLimits of this check:\n";
    for (const std::string& limit : report.limits) text += fmt::format("  - {}\n", limit);
    return text;
  }

  std::string spec_;
  SignerOptions signer_;
  std::optional<oracle::Endpoint> endpoint_;
  oracle::CheckOptions options_;
  bool requires_all_ = false;
  std::optional<std::filesystem::path> save_folder_;
};

const Registration<CheckCommand> check_command({
    .name = "check",
    .summary = "Test your own signer for the flaws that let signatures be forged",
    .example =
        "forsmith keygen slh-dsa-sha2-128f:h=6 --secret-key test.key --public-key test.pub\n"
        "forsmith check slh-dsa-sha2-128f:h=6 --public-key test.pub --signatures 20 --signer-command \\\n"
        "  'forsmith sign slh-dsa-sha2-128f:h=6 --secret-key test.key --message {message} --signature {signature}'",
});

}  // namespace
}  // namespace forsmith::cli
