#include "attack/campaign/forge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/flaws/flawed.hpp"
#include "attack/campaign/alarm.hpp"
#include "attack/campaign/decision.hpp"
#include "attack/campaign/servers/campaign_servers.hpp"
#include "attack/campaign/store/suitability.hpp"
#include "attack/registry.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "schemes/planted/planted.hpp"
#include "support/clock.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

double seconds_passed_since(Clock::time_point began) {
  return std::chrono::duration<double>(Clock::now() - began).count();
}

/// Nobody sees what a private oracle's process prints.
void relay_device_failure(const OracleTerms& terms, const Supervision& supervision) {
  if (terms.replicas.empty() || !supervision.warn) return;
  try {
    const std::string failure = terms.open(supervision.stop).front()->info().device_failure;
    if (!failure.empty()) supervision.warn("in the private oracle, " + failure);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the result stands without the oracle
  }
}

/// Writes a running campaign's entry and its latest result to its folder.
class FolderRecorder {
 public:
  FolderRecorder(const CampaignFolder& folder, const FolderEntry& entry, std::vector<Forgery> earlier)
      : folder_(&folder), entry_(&entry) {
    // The result is written twice a second, so it lists the forgeries of earlier runs only if they are few.
    constexpr std::size_t most_bytes = std::size_t{1} << 20U;
    std::size_t bytes = 0;
    for (const Forgery& forgery : earlier) bytes += forgery.message.size() + forgery.signature.size();
    if (bytes <= most_bytes) earlier_ = std::move(earlier);
  }

  void record_progress(CampaignResult running) {
    if (last_saved_ && std::abs(running.seconds - *last_saved_) < 0.5) return;
    running.forgeries = earlier_;
    record(running);
  }

  /// The entry is saved only once Redis has accepted the campaign, so that a refusal leaves the folder as it was.
  void record(const CampaignResult& result) {
    if (!std::exchange(last_saved_, result.seconds)) folder_->save(*entry_);
    folder_->save(result);
  }

 private:
  const CampaignFolder* folder_;
  const FolderEntry* entry_;
  std::vector<Forgery> earlier_;
  std::optional<double> last_saved_;
};

}  // namespace

Forge::Forge(ForgeRequest request) : request_(std::move(request)) {
  if (request_.signer && !request_.has_private_oracle()) throw InputError("a `signer` cannot be used with `oracles`");
  if (request_.signer.has_own_key() && !request_.public_key && request_.signer.public_key.empty()) {
    throw InputError("a signer that holds its own key needs `public_key`");
  }
  if (request_.campaign) check_campaign_name(*request_.campaign);
  if (request_.scheme) wanted_.scheme = make_scheme(*request_.scheme, request_.backend)->name();
  if (request_.attack) wanted_.attack = find_attack(*request_.attack).name;
  const std::optional<FolderEntry> entry = request_.folder ? CampaignFolder(*request_.folder).entry() : std::nullopt;
  choose_targets(entry);
  ask_oracles(entry);
  choose_scheme_and_attack(entry);
  read_public_key();
  wanted_.seed = forger_seed(request_.seed.value_or(random_bytes(32)));
  folder_ =
      CampaignFolder(request_.folder.value_or(CampaignFolder::default_path(wanted_, request_.campaign.value_or(""))));

  prediction_ = predict_campaign(*make_scheme(wanted_.scheme, request_.backend), wanted_, request_);
}

void Forge::choose_targets(const std::optional<FolderEntry>& entry) {
  std::set<Bytes> seen;
  for (const Bytes& target : request_.targets) {
    if (target.size() > longest_target) {
      throw InputError(fmt::format("a message has {} bytes, but the limit is {}", target.size(), longest_target));
    }
    if (seen.insert(target).second) wanted_.targets.push_back(target);
  }
  if (seen.size() > most_targets)
    throw InputError(fmt::format("there are {} targets, but the limit is {}", seen.size(), most_targets));
  if (seen.empty()) wanted_.targets = entry && !request_.scheme ? entry->definition.targets : made_up_targets(1);
}

void Forge::ask_oracles(const std::optional<FolderEntry>& entry) {
  OracleTerms& terms = wanted_.oracle;
  if (entry) terms = entry->definition.oracle;
  if (request_.has_built_in_signer()) request_.oracles = terms.replicas;
  terms.replicas = request_.oracles;
  terms.sources = request_.sources;
  terms.capture = request_.capture;
  terms.whole_signatures = request_.whole_signatures;
  try {
    bool is_first = true;
    for (const auto& source : terms.open(request_.supervision.stop)) {
      const oracle::Info info = source->info();
      const auto scheme = make_scheme(info.scheme, request_.backend);
      if (!wanted_.scheme.empty() && scheme->name() != wanted_.scheme) {
        throw InputError(fmt::format("{} signs with {}, not {}", source->name(), scheme->name(), wanted_.scheme));
      }
      if (info.public_key.size() != scheme->sizes().public_key) {
        throw EnvironmentError(fmt::format("{} gave a public key of {} bytes, but {} has {}", source->name(),
                                           info.public_key.size(), scheme->name(), scheme->sizes().public_key));
      }
      if (!is_first && (info.public_key != terms.public_key || info.hedged != terms.hedged)) {
        throw InputError(
            fmt::format("{} is no replica of the first oracle: its key or its hedging differs", source->name()));
      }
      wanted_.scheme = scheme->name();
      terms.public_key = info.public_key;
      terms.hedged = info.hedged;
      const oracle::Capabilities can = source->capabilities();
      // Hedging already implies both.
      if (!can.prefixes && !info.hedged) terms.whole_signatures = true;
      if (!can.repeats && !info.hedged) terms.repeats = false;
      if (std::exchange(is_first, false)) budget_ = 0;
      budget_ = budget_ && info.budget ? std::optional(*budget_ + std::min(*info.budget, most_numbers)) : std::nullopt;
    }
  } catch (const TransientError&) {
    if (!entry) throw;
    oracle_failure_ = std::current_exception();
  }
}

void Forge::choose_scheme_and_attack(const std::optional<FolderEntry>& entry) {
  if (wanted_.scheme.empty() && entry) wanted_.scheme = entry->definition.scheme;
  if (wanted_.scheme.empty())
    throw InputError("name a `scheme`, `oracles` to ask for one, or the `folder` of a campaign");
  if (wanted_.attack.empty() && entry && entry->definition.scheme == wanted_.scheme)
    wanted_.attack = entry->definition.attack;
  const auto scheme = make_scheme(wanted_.scheme, request_.backend);
  // Whether the user's own signer hedges is not known until it has signed.
  const bool is_private = request_.has_built_in_signer();
  wanted_.flaw = request_.flaw || !entry ? request_.flaw : entry->definition.flaw;
  if (wanted_.flaw) require_plantable(*scheme, *wanted_.flaw);
  if (wanted_.flaw && wanted_.attack.empty()) wanted_.attack = attack_on_flaw(*scheme, *wanted_.flaw).facts.name;
  const AttackKind& kind =
      wanted_.attack.empty()
          ? cheapest_attack(*scheme, is_private ? std::nullopt : std::optional(wanted_.oracle.hedged))
          : find_attack(wanted_.attack, *scheme);
  wanted_.attack = kind.name;
  if (is_private || (request_.signer && !entry))
    wanted_.oracle.hedged = kind.needs_hedging || (wanted_.flaw && !wanted_.flaw->repeats());
}

void Forge::read_public_key() {
  if (!request_.public_key && request_.signer.public_key.empty()) return;
  const auto scheme = make_scheme(wanted_.scheme);
  Bytes key =
      request_.public_key ? read_key(*scheme, KeyKind::public_key, *request_.public_key) : request_.signer.public_key;
  if (key.size() != scheme->sizes().public_key) {
    throw InputError(fmt::format("`public_key` has {} bytes, but {} has {}", key.size(), wanted_.scheme,
                                 scheme->sizes().public_key));
  }
  if (!wanted_.oracle.public_key.empty() && wanted_.oracle.public_key != key) {
    throw InputError("the campaign or its oracle has another key than `public_key`");
  }
  wanted_.oracle.public_key = std::move(key);
}

bool Forge::can_forge() const {
  const AttackKind& kind = find_attack(wanted_.attack);
  if (kind.exploits) {
    // Nothing is known against someone else's signer having the flaw.
    if (!wanted_.flaw) return !request_.has_built_in_signer();
    return attack_name_for(wanted_.flaw->kind) == kind.name &&
           attack_on_flaw(*make_scheme(wanted_.scheme), *wanted_.flaw).applicability == Applicability::forges;
  }
  return kind.prospect(*make_scheme(wanted_.scheme)) == Applicability::forges &&
         (wanted_.oracle.hedged || !kind.needs_hedging);
}

StopReason Forge::expected_stop() const {
  if (!can_forge()) return {.cause = StopCause::attack_is_futile};
  if (wanted_.oracle.capture) return stop_for_capture();
  if (!budget_ || *budget_ >= request_.limits.max_queries.value_or(most_numbers)) {
    return predict_stop(prediction_, wanted_.targets.size(), request_.limits);
  }
  ForgeRequest within_budget = request_;
  within_budget.limits.max_queries = budget_;
  StopReason stop =
      predict_stop(predict_campaign(*make_scheme(wanted_.scheme, request_.backend), wanted_, within_budget),
                   wanted_.targets.size(), within_budget.limits);
  for (StopCause* const cause : {&stop.cause, &stop.queries_ended_by}) {
    if (*cause == StopCause::query_limit) *cause = StopCause::budget_spent;
  }
  return stop;
}

StopReason Forge::stop_for_capture() const {
  const auto targets = static_cast<double>(wanted_.targets.size());
  const double tries = prediction_.forecast.tries;
  const double seconds = prediction_.search_seconds(tries);
  const unsigned unwatched_bits = prediction_.forecast.unwatched_bits;
  if (std::isinf(tries)) return {.cause = StopCause::capture_spent, .unwatched_bits = unwatched_bits};
  if (is_search_feasible(seconds / targets, targets, request_.limits)) return {};
  return {.cause = StopCause::search_too_long,
          .queries_ended_by = StopCause::capture_spent,
          .tries = tries,
          .seconds = seconds,
          .unwatched_bits = unwatched_bits};
}

CampaignResult Forge::plan() const {
  if (oracle_failure_) std::rethrow_exception(oracle_failure_);
  CampaignResult result;
  result.scheme = wanted_.scheme;
  result.attack = wanted_.attack;
  if (wanted_.flaw) result.flaw = wanted_.flaw->name();
  result.campaign = request_.campaign.value_or("");
  result.public_key = wanted_.oracle.public_key;
  result.targets = wanted_.targets.size();
  result.watched_bits = prediction_.forecast.watched_bits;
  result.predicted_queries = std::round(prediction_.forecast.queries);
  result.predicted_trials = std::round(prediction_.forecast.tries);
  result.signer_seconds = prediction_.signer_seconds;
  result.threads = prediction_.threads;
  return result;
}

void Forge::refuse_endless_run() const {
  if (wanted_.oracle.capture) return;
  const StopReason stop = predict_stop(prediction_, wanted_.targets.size(), request_.limits);
  if (stop.cause != StopCause::run_too_long) return;
  throw InputError(fmt::format("{} on {}: {}", wanted_.attack, wanted_.scheme, describe_stop(stop)));
}

FolderEntry Forge::continued(FolderEntry entry) const {
  const std::string place = quoted_path(folder_.path());
  const auto refuse = [&](std::string_view difference) {
    throw InputError(fmt::format("{} holds a different campaign, {}; choose another `folder`", place, difference));
  };
  if (request_.has_built_in_signer() && entry.has_own_sources) {
    refuse(fmt::format("against a {} that this run was not given",
                       entry.definition.oracle.capture ? "capture" : "signer"));
  }
  entry.definition = resumed(std::move(entry.definition), wanted_, place);
  if (request_.has_private_oracle() && request_.seed && entry.definition.seed != wanted_.seed)
    refuse("with another `seed`");
  if (request_.campaign.value_or(entry.campaign) != entry.campaign)
    refuse(fmt::format("named '{}'", printable(entry.campaign)));
  if (request_.redis && entry.redis.empty()) refuse("kept in a private Redis");
  return entry;
}

std::optional<CampaignResult> Forge::stored_result() const {
  try {
    return folder_.result();
  } catch (const EnvironmentError& error) {
    if (request_.supervision.warn)
      request_.supervision.warn(fmt::format("{}; making it again from Redis", error.what()));
    return std::nullopt;
  }
}

void Forge::check_users_redis() const {
  const WorkWatch watch({.stop = request_.supervision.stop});
  for (const std::string& warning : check_redis(request_.redis.value())) {
    if (request_.supervision.warn) request_.supervision.warn(warning);
  }
}

CampaignResult Forge::run() {
  if (!folder_.entry()) refuse_endless_run();
  if (const auto& capture = wanted_.oracle.capture;
      capture && capture->bits && !folder_.entry() && stop_for_capture()) {
    CampaignResult result = plan();
    result.end_as(Status::exhausted, stop_for_capture());
    return result;
  }
  if (request_.redis) check_users_redis();
  folder_.lock();
  const std::optional<FolderEntry> stored = folder_.entry();
  return keeping_forgeries_of(wanted_.targets, stored ? resume(*stored) : start());
}

CampaignResult Forge::start() {
  // A key or a log left by a start that failed would block the next start, which may ask for another key.
  std::vector<std::filesystem::path> created;
  for (const std::filesystem::path& part : {folder_.oracle_path(), folder_.path() / "redis"}) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(part))) created.push_back(part);
  }
  const auto undo_unless_begun = [&] {
    if (folder_.entry()) return;
    std::error_code ignored;
    for (const std::filesystem::path& part : created) std::filesystem::remove_all(part, ignored);
  };
  try {
    CampaignResult result = lead({wanted_, request_.campaign.value_or(""), to_hex(random_bytes(8))}, plan());
    undo_unless_begun();
    return result;
  } catch (...) {
    undo_unless_begun();
    throw;
  }
}

CampaignResult Forge::resume(const FolderEntry& stored) {
  FolderEntry entry = continued(stored);
  std::optional<CampaignResult> earlier = stored_result();
  if (earlier && earlier->status == Status::forged && earlier->forgeries.size() == entry.definition.targets.size()) {
    folder_.save_forgeries(*earlier, entry.definition.targets);
    return std::move(*earlier);
  }
  refuse_endless_run();
  if (oracle_failure_) std::rethrow_exception(oracle_failure_);
  if (request_.has_private_oracle() && !request_.seed && !request_.signer.has_own_key() &&
      !std::filesystem::exists(folder_.oracle_path() / "oracle.json")) {
    throw EnvironmentError(fmt::format("{} no longer holds the campaign's key; restore it, or give the original `seed`",
                                       quoted_path(folder_.oracle_path())));
  }
  if (!request_.redis && !entry.redis.empty()) {
    request_.redis = parse_redis_url(entry.redis);
    check_users_redis();
  }
  return lead(std::move(entry), earlier ? std::move(*earlier) : plan());
}

std::optional<OracleTerms> Forge::await_key(CampaignServers& servers, const CampaignResult& earlier) const {
  const auto began = Clock::now();
  const std::optional<double> limit = request_.limits.max_seconds;
  const Alarm alarm(request_.supervision.stop,
                    limit ? std::optional(std::max(*limit - earlier.seconds, overtime_seconds)) : std::nullopt);
  CampaignResult running = plan();
  running.status = Status::running;
  running.phase = "keygen";
  const auto report = [&] {
    if (!request_.progress || seconds_passed_since(began) < running.seconds + 0.2) return;
    running.seconds = seconds_passed_since(began);
    running.seconds_left = std::max(0.0, prediction_.key_seconds - running.seconds);
    // Callers expect that the servers are up when they hear of progress, unless the wait is a long one.
    if (running.seconds >= 1) request_.progress(running);
  };
  try {
    return servers.await_oracle(alarm.token(), report);
  } catch (const Interrupted&) {
    if (request_.supervision.stop.stop_requested()) throw;
    return std::nullopt;
  }
}

CampaignResult Forge::lead(FolderEntry entry, CampaignResult earlier) {
  const auto began = Clock::now();
  const bool has_begun = folder_.entry().has_value();
  CampaignServers servers(request_, wanted_, folder_);
  std::optional<OracleTerms> terms = await_key(servers, earlier);
  if (!terms) {
    earlier.seconds += seconds_passed_since(began);
    earlier.end_as(Status::exhausted, {.cause = StopCause::time_limit, .seconds = request_.limits.max_seconds.value()});
    folder_.save_forgeries(earlier, entry.definition.targets);
    return earlier;
  }

  Bytes& public_key = entry.definition.oracle.public_key;
  if (public_key.empty()) public_key = terms->public_key;
  if (public_key != terms->public_key) {
    throw EnvironmentError(
        fmt::format("the oracle's state in {} no longer holds the campaign's key", quoted_path(folder_.path())));
  }
  // The key's end tells apart campaigns that share a Redis.
  if (entry.campaign.empty()) entry.campaign = campaign_slug(wanted_) + '-' + to_hex(ByteView(public_key).last(4));
  if (request_.redis) entry.redis = request_.redis->text();
  entry.has_own_sources = request_.oracles.empty() && !request_.has_built_in_signer();
  entry.definition.oracle.hedged = terms->hedged;
  Definition wanted = wanted_;
  wanted.oracle = std::move(*terms);
  wanted.seed = entry.definition.seed;
  wanted.targets = entry.definition.targets;

  FolderRecorder recorder(folder_, entry, std::move(earlier.forgeries));
  ForgeRequest leading = request_;
  leading.campaign = entry.campaign;
  leading.supervision.check_servers = [&] { servers.check(); };
  leading.progress = [&](const CampaignResult& running) {
    if (request_.progress) request_.progress(running);
    recorder.record_progress(running);
  };
  CampaignResult result = lead_campaign(
      leading, wanted, {{servers.redis(), entry.campaign}, entry.member, seconds_passed_since(began), has_begun});
  folder_.save_forgeries(result, entry.definition.targets);
  recorder.record(result);
  if (request_.has_private_oracle()) relay_device_failure(wanted.oracle, request_.supervision);
  return result;
}

CampaignResult forge(ForgeRequest request) { return Forge(std::move(request)).run(); }

}  // namespace forsmith
