#include "attack/campaign/forge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/bits.hpp"
#include "analysis/margin.hpp"
#include "attack/campaign/memory.hpp"
#include "cli/frame/campaign_output.hpp"
#include "cli/frame/capture_options.hpp"
#include "cli/frame/device_option.hpp"
#include "cli/frame/interruption.hpp"
#include "cli/frame/signer_options.hpp"
#include "schemes/catalogue.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

class ForgeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", request_.scheme,
                "NAME[:key=value,...] (default: the oracle's, or that of the campaign in --dir)");
    options.add("--attack NAME", request_.attack, "Default: the cheapest that applies").suggests(attack_names());
    options.repeated("--message TEXT", messages_, "A message to forge; may be given many times");
    options.add(
        "--targets N", made_up_, [](const std::string& text) { return parse_count_between(text, 1, most_targets); },
        "Make up this many messages (default: one)");
    options.add("--dir DIR", request_.folder, "The campaign's folder (default: one under campaigns/)");
    options.repeated("--oracle HOST:PORT", oracles_,
                     "Attack this oracle, not a private one; repeat it for replicas of one key");
    signer_.declare(options);
    options
        .add("--flaw NAME", request_.flaw, parse_flaw, "Plant this flaw in the private oracle, or assume it of another")
        .suggests(flaw_names());
    capture_.declare(options);
    options.add("--redis URL", redis_, "Keep the campaign in this Redis, not a private one");
    options.add("--campaign NAME", request_.campaign, "Its name in Redis, which workers need");
    options.add("--seed HEX", request_.seed, from_hex, "Fixes the private oracle's key and the forger's choices");
    options.add("--max-queries N", request_.limits.max_queries, parse_count, "Over all runs and workers");
    options.add("--max-time T", request_.limits.max_seconds, parse_seconds, "Over all runs, such as 90s or 2h");
    options.add(
        "--memory SIZE", request_.limits.memory_bytes,
        [](const std::string& text) { return static_cast<double>(parse_size(text)); },
        "For each process, and for Redis (default: 2G)");
    device_.declare(options);
    options.flag("--whole-signatures", request_.whole_signatures, "Ask with SIGN alone, never PREFIXES");
    options.flag("--dry-run", dry_run_, "Predict queries, time and memory, and sign nothing");
  }

  Exit run(const Invocation& invocation) override {
    for (const std::string& message : messages_) request_.targets.push_back(to_bytes(message));
    for (Bytes& message : made_up_targets(made_up_)) request_.targets.push_back(std::move(message));
    for (const std::string& address : oracles_) request_.oracles.push_back(oracle::parse_endpoint(address));
    if (redis_) request_.redis = parse_redis_url(*redis_);
    request_.signer = {signer_.library, signer_.symbol_prefix, signer_.command, signer_.timeout_seconds};
    request_.public_key = signer_.public_key;
    request_.backend = invocation.backend;
    request_.engine = device_.open();
    request_.program = std::filesystem::read_symlink("/proc/self/exe");
    supervise_from_terminal(request_.supervision);
    CampaignProgress progress;
    request_.progress = [&](const CampaignResult& result) { progress.update(result); };

    if (capture_.is_given()) request_ = capture_.read_into(std::move(request_), invocation);
    Forge forge(request_);
    if (dry_run_) {
      print_plan(invocation, forge);
      return Exit::yes;
    }
    const CampaignResult result = forge.run();
    progress.end();
    Table table = result_table(result, result.forgeries.size());
    if (forge.folder().entry()) table.add({"folder", printable_word(forge.folder().path().string())});
    print_result(invocation, result, table.text() + next_step(result, forge.folder()), Json::object());
    return exit_for(result.status);
  }

 private:
  static std::string next_step(const CampaignResult& result, const CampaignFolder& folder) {
    if (result.status == Status::interrupted) return "\nThe same command goes on from here.\n";
    if (result.forgeries.empty()) return "";
    const std::vector<Bytes> targets = folder.entry().value().definition.targets;
    const std::string stem = folder.forgery_stem(
        static_cast<std::size_t>(std::ranges::find(targets, result.forgeries[0].message) - targets.begin()));
    return fmt::format("\nforsmith verify {} \\\n  --public-key {} \\\n  --message {} \\\n  --signature {}\n",
                       result.scheme, printable_word(folder.public_key_path().string()),
                       printable_word(stem + ".message"), printable_word(stem + ".signature"));
  }

  void print_plan(const Invocation& invocation, const Forge& forge) const {
    const Prediction& prediction = forge.prediction();
    const Forecast& forecast = prediction.forecast;
    Json json = to_json_object(forge.plan());
    Table table;
    table.add({"scheme", forge.definition().scheme})
        .add({"attack", forge.definition().attack})
        .add({"status", "planned"});
    const auto add = [&](const std::string& field, const char* label, auto format, double mean, double low,
                         double high) {
      json.update({{field, mean}, {field + "_low", low}, {field + "_high", high}});
      table.add({label, fmt::format("{} (10-90%: {} to {})", format(mean), format(low), format(high))});
    };
    add("predicted_queries", "queries", format_count, std::round(forecast.queries), forecast.queries_low,
        forecast.queries_high);
    add("predicted_trials", "offline tries", format_count, std::round(forecast.tries), forecast.tries_low,
        forecast.tries_high);
    add("predicted_seconds", "time", format_seconds, prediction.seconds, prediction.seconds_low,
        prediction.seconds_high);
    json["predicted_memory_bytes"] = std::ceil(forecast.memory_bytes);
    table.add({"memory", fmt::format("up to {} in Redis or in a process", format_size(forecast.memory_bytes))});
    table.add(full_signing_row(prediction.signer_seconds));
    table.add(
        {"basis", fmt::format("extrapolated from {} a try, measured now, on {} threads with the oracle beside them",
                              format_seconds(prediction.try_seconds), prediction.threads)});
    if (prediction.gain.tries != 1) {
      json["device"] = request_.engine.name();
      table.add({"device", fmt::format("{}, measured now at {:.3g} times the speed of those threads",
                                       request_.engine.name(), prediction.gain.tries)});
    }
    if (request_.limits.max_queries) {
      // The plan is one attack within one limit on memory, so its tries are not the key's security.
      const auto signatures = static_cast<double>(std::max<std::uint64_t>(1, *request_.limits.max_queries));
      const double bits = Margin(*make_scheme(forge.definition().scheme)).security_bits(signatures);
      json["security_bits"] = bits;
      table.add(
          {"security", fmt::format("{} bits after --max-queries signatures, as estimate gives it", format_bits(bits))});
    }
    const StopReason stop = forge.expected_stop();
    json.update({{"expected_to_forge", !stop}, {"expected_stop", stop_reason_json(stop)}});
    if (stop) table.add({"note", "no forgery is expected: " + stop_text(stop)});
    if (stop.cause == StopCause::attack_is_futile) table.add({"", "the figures are those of a signer that does not"});
    if (stop.queries_ended_by == StopCause::query_limit && forecast.tries > hopeless_search_tries) {
      table.add({"", "a run would prepare for a higher limit, and may watch fewer instances than this plan"});
    }
    invocation.print(json, table.text());
  }

  ForgeRequest request_;
  CaptureOptions capture_;
  DeviceOption device_;
  std::vector<std::string> messages_;
  std::size_t made_up_ = 0;
  std::vector<std::string> oracles_;
  SignerOptions signer_;
  std::optional<std::string> redis_;
  bool dry_run_ = false;
};

const Registration<ForgeCommand> forge_command({
    .name = "forge",
    .summary = "Forge signatures against a signing oracle or from a capture; the same command resumes",
    .example = "forsmith forge slh-dsa-shake-128f:h=12,d=3 --message 'pay 100'",
});

}  // namespace
}  // namespace forsmith::cli
