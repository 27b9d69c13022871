#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <tuple>

#include "cli/frame/findings_output.hpp"
#include "cli/frame/issued_log.hpp"
#include "cli/frame/issued_options.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
#include "cli/frame/wording.hpp"
#include "schemes/catalogue.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

std::pair<std::size_t, std::size_t> parse_byte_range(const std::string& text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos)
    throw InputError(fmt::format("'{}' is not FIRST:END, such as 16:3712", printable(text)));
  return {parse_count(text.substr(0, colon)), parse_count(text.substr(colon + 1))};
}

std::string signatures_left_text(const Audit& result) {
  if (!result.signatures_left) return "not known, since the bounds hold only for a sound signer";
  if (result.security_bits < result.level) return fmt::format("none: the key is below {} bits", result.level);
  return fmt::format("{}, to keep {} bits",
                     std::isinf(*result.signatures_left) ? "no limit" : format_count(*result.signatures_left),
                     result.level);
}

std::string audit_text(const Scheme& scheme, const Audit& result) {
  Table summary;
  summary.add({"scheme", scheme.name()});
  summary.add({"signatures", fmt::format("{} valid, {} invalid, {} duplicates", result.signatures, result.invalid,
                                         result.duplicates)});
  if (!result.has_figure())
    return summary.add({"security", "no figure, since no signature is valid"}).text() + findings_text(result);
  summary.add({"instances used", fmt::format("{} ({:.0f} expected), the busiest {} times", result.instances_used,
                                             result.expected_instances_used, result.most_uses)});
  summary.add({"subset bound", fmt::format("{} bits from the leaves revealed ({} expected)",
                                           bits_text(result.subset_bits), bits_text(result.expected_subset_bits))});
  if (result.wots_reuse_bits)
    summary.add({"WOTS+ reuse", bits_text(*result.wots_reuse_bits) + " bits from the chain nodes revealed"});
  summary.add({"security", fmt::format("{} bits, set by {}, if the capture holds all that the key has signed",
                                       bits_text(result.security_bits), result.limited_by)});
  summary.add({"signatures left", signatures_left_text(result)});
  summary.add({"findings", result.findings.empty() ? "none" : std::to_string(result.findings.size())});
  Table instances({"instance", "uses", "leaves revealed", "bits for a try that lands here"});
  for (const InstanceExposure& one : result.instances) {
    instances.add({one.number(), std::to_string(one.uses), fmt::format("{:.3g}%", 100 * one.revealed_share),
                   bits_text(one.bits)});
  }
  return summary.text() + findings_text(result) + (result.instances.empty() ? "" : '\n' + instances.text());
}

class AuditCommand final : public Command {
 public:
  void declare(Options& options) override {
    issued_.declare(options, /*key_is_optional=*/true);
    options.add("--require BITS", settings_.level, parse_bits, "Exit 1 unless the key has this many bits left");
    options.flag("--strict", is_strict_, "Exit 1 on any finding or bad record");
    options.add(
        "--top N", settings_.most_instances,
        [](const std::string& text) { return parse_count_between(text, 0, 1U << 30U); },
        "How many of the most revealed instances to list (default: 10)");
    options.add("--memory SIZE", settings_.memory_bytes, parse_size,
                "For the tests of the signer, which take a sample past it (default: 1G)");
    options
        .flag("--unverified", is_unverified_,
              "Test only for shared secrets, with no key: for a hash or layout that Forsmith does not know")
        .excludes("--require");
    options
        .add(
            "--node-bytes N", node_bytes_, [](const std::string& text) { return parse_count_between(text, 4, 1024); },
            "The length of a node (default: SCHEME's)")
        .needs("--unverified");
    options
        .add("--few-time FIRST:END", few_time_, parse_byte_range,
             "The offsets at which the few-time nodes start and end (default: SCHEME's)")
        .needs("--unverified");
  }

  Exit run(const Invocation& invocation) override {
    if (is_unverified_) return run_unverified(invocation);
    const IssuedInput input = issued_.open(invocation);
    IssuedLog log;
    Audit result = audit(*input.scheme, input.public_key, input.files, settings_, log.listener());
    for (std::string& warning : result.warnings) warning = with_option_names(warning);
    Json json = to_json_object(result, input.scheme->name(), settings_.level);
    log.finish(json);
    for (const std::string& warning : result.warnings) print_warning(warning);

    const bool is_met = result.meets(settings_.level.value_or(0));
    std::string text = audit_text(*input.scheme, result);
    if (settings_.level) {
      text += fmt::format("\nThe requirement of {} bits is {}.\n", *settings_.level, is_met ? "met" : "NOT met");
    }
    invocation.print(json, text);
    const bool is_clean = result.findings.empty() && result.invalid == 0;
    return is_met && (is_clean || !is_strict_) ? Exit::yes : Exit::no;
  }

 private:
  [[nodiscard]] UnverifiedLayout layout(const Invocation& invocation) const {
    const std::optional<std::string> spec = issued_.spec();
    if (!spec && !(node_bytes_ && few_time_))
      throw InputError("--unverified needs SCHEME, or --node-bytes and --few-time");
    UnverifiedLayout result = spec ? UnverifiedLayout::of(*make_scheme(*spec, invocation.backend)) : UnverifiedLayout();
    if (node_bytes_) result.node_bytes = *node_bytes_;
    if (few_time_) std::tie(result.first, result.end) = *few_time_;
    return result;
  }

  [[nodiscard]] Exit run_unverified(const Invocation& invocation) const {
    IssuedLog log;
    const UnverifiedAudit result =
        audit_unverified(layout(invocation), issued_.files(), settings_.memory_bytes, log.listener());
    Json json = to_json_object(result);
    log.finish(json);
    Table summary;
    summary.add({"signatures", fmt::format("{} read and not verified, {} bad", result.signatures, result.invalid)});
    summary.add({"security", "no figure, since nothing was verified"});
    summary.add({"findings", result.findings.empty() ? "none" : std::to_string(result.findings.size())});
    invocation.print(json, summary.text() + findings_text(result));
    const bool is_clean = result.findings.empty() && result.invalid == 0;
    return result.signatures > 0 && (is_clean || !is_strict_) ? Exit::yes : Exit::no;
  }

  IssuedOptions issued_;
  AuditSettings settings_;
  bool is_strict_ = false;
  bool is_unverified_ = false;
  std::optional<std::size_t> node_bytes_;
  std::optional<std::pair<std::size_t, std::size_t>> few_time_;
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
