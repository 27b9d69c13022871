#include "analysis/estimate.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
#include "schemes/catalogue.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json estimate_json(const Estimate& result) {
  Json json = {{"scheme", result.scheme},
               {"signatures", result.signatures},
               {"log2_signatures", std::log2(result.signatures)},
               {"subset_bits", or_null(result.subset_bits)},
               {"generic_bits", result.generic_bits},
               {"security_bits", result.security_bits},
               {"quantum_bits", result.quantum_bits()},
               {"limited_by", result.limited_by},
               {"level", result.level},
               {"log2_signatures_until_below_level", std::log2(result.signatures_until_below)},
               {"public_key_bytes", result.sizes.public_key},
               {"signature_bytes", result.sizes.signature},
               {"log2_signatures_at", Json::object()},
               {"log2_signatures_secure_at", Json::object()},
               {"attacks", Json::array()}};
  for (const Crossing& crossing : result.crossings) {
    json["log2_signatures_at"][fmt::format("{}", crossing.bits)] = crossing.subset;
    json["log2_signatures_secure_at"][fmt::format("{}", crossing.bits)] = crossing.security;
  }
  for (const AttackEstimate& attack : result.attacks) {
    json["attacks"].push_back({{"attack", attack.name},
                               {"bits", attack.bits},
                               {"queries", or_null(attack.queries)},
                               {"tries", or_null(attack.tries)},
                               {"work", or_null(attack.hashes)},
                               {"assumption", attack.assumption}});
  }
  if (result.hashes) {
    json.update({{"keygen_hashes", result.hashes->keygen},
                 {"sign_hashes", result.hashes->sign},
                 {"cached_sign_hashes", result.hashes->cached_sign},
                 {"verify_hashes", result.hashes->verify}});
  }
  for (const HorstUse& use : result.by_uses) {
    json["by_uses"].push_back({{"uses", use.uses},
                               {"log2_probability", use.log2_chance},
                               {"bits", use.bits},
                               {"quantum_bits", use.bits / 2}});
  }
  if (result.lifetime) {
    json["seconds_until_below_level"] = result.lifetime->seconds_until_below;
    json["life_expectancy_seconds"] = or_null(result.lifetime->life_expectancy_seconds);
    if (result.shape) json["bits_at_life_expectancy"] = result.lifetime->bits_at_life_expectancy;
  }
  return json;
}

std::string retirement_text(const Estimate& result) {
  if (std::isinf(result.signatures_until_below)) return "never";
  if (result.signatures_until_below <= 1) return "from the start";
  return fmt::format("at 2^{:.2f} signatures{}", std::log2(result.signatures_until_below),
                     result.lifetime ? ", after " + format_seconds(result.lifetime->seconds_until_below) : "");
}

Table summary_table(const Estimate& result) {
  Table table;
  table.add({"scheme", result.scheme});
  const std::string count = format_count(result.signatures);
  const std::string power = fmt::format("2^{:.2f}", std::log2(result.signatures));
  table.add({"signatures", count.starts_with("2^") ? power : fmt::format("{} ({})", count, power)});
  table.add({"security", fmt::format("{} bits, set by {}: the least of the bounds below",
                                     bits_text(result.security_bits), result.limited_by)});
  table.add({"quantum", fmt::format("{} bits, if Grover's search halves that", bits_text(result.quantum_bits()))});
  table.add({"generic bound", fmt::format("{} bits, if the primitives are ideal", result.generic_bits)});
  if (!result.subset_scope.empty()) {
    table.add({"subset bound", fmt::format("{} bits, if digests are uniform; {}", bits_text(*result.subset_bits),
                                           result.subset_scope)});
  }
  table.add({fmt::format("below {} bits", result.level), retirement_text(result)});
  if (result.lifetime && result.shape) {
    table.add({"life expectancy",
               fmt::format("{}, if a key lasts 2^h signatures as ePrint 2021/1298 takes it; {} bits are left by then",
                           format_seconds(*result.lifetime->life_expectancy_seconds),
                           bits_text(result.lifetime->bits_at_life_expectancy))});
  }
  table.add(
      {"sizes", fmt::format("{} bytes a signature, {} a public key", result.sizes.signature, result.sizes.public_key)});
  if (result.hashes) {
    table.add({"hashes",
               fmt::format("{} to sign ({} with the hypertree stored), {} to verify", format_count(result.hashes->sign),
                           format_count(result.hashes->cached_sign), format_count(result.hashes->verify))});
  }
  return table;
}

std::string estimate_text(const Estimate& result) {
  std::string text = summary_table(result).text();
  Table crossings({"falls below", "at signatures"});
  for (const Crossing& crossing : result.crossings) {
    crossings.add({fmt::format("{} bits", crossing.bits),
                   crossing.security > 0 ? fmt::format("2^{:.2f}", crossing.security) : "from the start"});
  }
  if (!result.crossings.empty()) text += '\n' + crossings.text();

  const auto power = [](const std::optional<double>& count) {
    if (!count) return std::string("-");
    return *count < 1e4 ? format_count(*count) : fmt::format("2^{:.1f}", std::log2(*count));
  };
  Table attacks({"attack", "bits now", "queries", "work", "assumes that"});
  for (const AttackEstimate& attack : result.attacks) {
    attacks.add({attack.name, bits_text(attack.bits), power(attack.queries), power(attack.hashes), attack.assumption});
  }
  text += '\n' + attacks.text() +
          "Queries and work (in hashes) are those of a campaign that may ask for as many signatures as it likes.\n";

  Table uses({"uses of a HORST key", "log2 chance", "bits", "quantum bits"});
  for (const HorstUse& use : std::span(result.by_uses).first(std::min<std::size_t>(12, result.by_uses.size()))) {
    uses.add(
        {format_count(use.uses), fmt::format("{:.1f}", use.log2_chance), bits_text(use.bits), bits_text(use.bits / 2)});
  }
  return result.by_uses.empty() ? text : text + '\n' + uses.text();
}

class EstimateCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...]").required();
    declare_usage(options, usage_);
    options.add("--require BITS", required_, parse_bits, "Exit 1 unless the key keeps this many bits");
    options.flag("--deterministic", deterministic_, "The signer never hedges, which rules out the attack 'repeat'");
  }

  Exit run(const Invocation& invocation) override {
    const Estimate result = estimate(*make_scheme(spec_, invocation.backend), usage_, required_, !deterministic_);
    const bool is_met = result.security_bits >= required_.value_or(0);
    Json json = estimate_json(result);
    std::string text = estimate_text(result);
    if (required_) {
      json["requirement_met"] = is_met;
      text += fmt::format("\nThe requirement of {} bits is {}.\n", *required_, is_met ? "met" : "NOT met");
    }
    invocation.print(json, text);
    return is_met ? Exit::yes : Exit::no;
  }

 private:
  std::string spec_;
  Usage usage_;
  std::optional<double> required_;
  bool deterministic_ = false;
};

const Registration<EstimateCommand> estimate_command({
    .name = "estimate",
    .summary = "Compute the security that a key has left after so many signatures",
    .example = "forsmith estimate slh-dsa-sha2-128f:h=33,d=11 --rate 50/s --lifetime 1y --require 128",
});

}  // namespace
}  // namespace forsmith::cli
