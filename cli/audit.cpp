#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/file_options.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/usage_options.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

FieldEncoding parse_encoding(const std::string& text) {
  const std::string name = lower_case(trimmed(text));
  if (name != "hex" && name != "base64") throw InputError(fmt::format("'{}' is not hex or base64", printable(text)));
  return name == "hex" ? FieldEncoding::hex : FieldEncoding::base64;
}

class AuditCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...]").required();
    options
        .add("CAPTURE", options_.capture, "JSON or CSV with message, signature and maybe context; - is standard input")
        .required();
    options.add("--public-key FILE", key_path_, "Raw, hex, PEM or DER, or a certificate").required();
    options
        .add("--encoding NAME", options_.encoding, parse_encoding, "Of the capture's fields: hex (default) or base64")
        .suggests({"hex", "base64"});
    options.add("--prehash NAME", options_.prehash, Prehash::parse, "The signatures are HashSLH-DSA with this function")
        .suggests(Prehash::names());
    options.add("--require BITS", required_, parse_bits, "Exit 1 unless the key has this many bits left");
    options.add(
        "--top N", options_.most_instances,
        [](const std::string& text) { return parse_count_between(text, 0, 1U << 30U); },
        "How many of the most revealed instances to list (default: 10)");
  }

  Exit run(const Invocation& invocation) override {
    const auto scheme = make_scheme(spec_, invocation.backend);
    check_files_differ(invocation, {{"--public-key", key_path_}, {"CAPTURE", options_.capture}}, {});
    Json bad_records = Json::array();
    options_.bad_record = [&](std::uint64_t line, const std::string& fault) {
      if (bad_records.size() == most_listed) return;
      bad_records.push_back({{"line", line}, {"fault", fault}});
      print_warning(fmt::format("line {}: {}", line, fault));
    };
    const Audit result = [&] {
      Progress progress("records");
      options_.progress = [&](std::uint64_t records) { progress.update(static_cast<double>(records), 0); };
      return audit(*scheme, read_key(*scheme, KeyKind::public_key, key_path_), options_);
    }();
    if (result.invalid > most_listed)
      print_warning(fmt::format("{} more records are bad", result.invalid - most_listed));
    for (const std::string& warning : result.warnings) print_warning(warning);

    const bool is_met = result.signatures > 0 && result.security_bits >= required_.value_or(0);
    Json json = audit_json(*scheme, result);
    json["bad_records"] = bad_records;
    if (required_) json["requirement_met"] = is_met;
    invocation.print(json,
                     audit_text(*scheme, result) + (required_ ? fmt::format("\nThe requirement of {} bits is {}.\n",
                                                                            *required_, is_met ? "met" : "NOT met")
                                                              : ""));
    return is_met ? Exit::yes : Exit::no;
  }

 private:
  static constexpr std::size_t most_listed = 1000;

  static Json audit_json(const Scheme& scheme, const Audit& result) {
    Json json = {{"scheme", scheme.name()},
                 {"signatures", result.signatures},
                 {"invalid", result.invalid},
                 {"duplicates", result.duplicates},
                 {"repeated_r", result.repeated_r},
                 {"instances_used", result.instances_used},
                 {"expected_instances_used", result.expected_instances_used},
                 {"most_uses", result.most_uses},
                 {"subset_bits", result.subset_bits},
                 {"expected_subset_bits", result.expected_subset_bits},
                 {"security_bits", result.security_bits},
                 {"warnings", result.warnings},
                 {"instances", Json::array()}};
    if (result.wots_reuse_bits) json["wots_reuse_bits"] = *result.wots_reuse_bits;
    for (const auto& [instance, uses, revealed_share, bits] : result.instances) {
      json["instances"].push_back(
          {{"instance", instance}, {"uses", uses}, {"revealed_share", revealed_share}, {"bits", bits}});
    }
    return json;
  }

  static std::string audit_text(const Scheme& scheme, const Audit& result) {
    Table summary;
    summary.add({"scheme", scheme.name()});
    summary.add({"signatures", fmt::format("{} valid, {} invalid, {} duplicates", result.signatures, result.invalid,
                                           result.duplicates)});
    summary.add({"instances used", fmt::format("{} ({:.0f} expected), the busiest {} times", result.instances_used,
                                               result.expected_instances_used, result.most_uses)});
    summary.add({"subset bound", fmt::format("{} bits from the leaves revealed ({} expected)",
                                             bits_text(result.subset_bits), bits_text(result.expected_subset_bits))});
    if (result.wots_reuse_bits)
      summary.add({"WOTS+ reuse", bits_text(*result.wots_reuse_bits) + " bits from the chain nodes revealed"});
    summary.add(
        {"security", bits_text(result.security_bits) + " bits, if the capture holds all that the key has signed"});
    Table instances({"instance", "uses", "leaves revealed", "bits for a try that lands here"});
    for (const auto& [instance, uses, revealed_share, bits] : result.instances) {
      instances.add({std::to_string(instance), std::to_string(uses), fmt::format("{:.3g}%", 100 * revealed_share),
                     bits_text(bits)});
    }
    return result.instances.empty() ? summary.text() : summary.text() + '\n' + instances.text();
  }

  std::string spec_;
  std::filesystem::path key_path_;
  AuditOptions options_;
  std::optional<double> required_;
};

const Registration<AuditCommand> audit_command({
    .name = "audit",
    .summary = "Read the signatures that a key has issued, and report the security it has left",
    .example =
        "forsmith keygen slh-dsa-sha2-128f:h=6 --secret-key demo.key --public-key demo.pub\n"
        "printf hi | forsmith sign slh-dsa-sha2-128f:h=6 --secret-key demo.key --message - --signature demo.sig\n"
        "printf 'message,signature\\n6869,%s\\n' \"$(od -An -v -tx1 demo.sig | tr -d ' \\n')\" > demo.csv\n"
        "forsmith audit slh-dsa-sha2-128f:h=6 --public-key demo.pub demo.csv",
});

}  // namespace
}  // namespace forsmith::cli
