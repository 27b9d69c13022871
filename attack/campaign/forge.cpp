#include "attack/campaign/forge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "attack/campaign/servers/private_oracle.hpp"
#include "attack/campaign/servers/private_redis.hpp"
#include "attack/campaign/store/suitability.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {

Forge::Forge(ForgeRequest request) : request_(std::move(request)) {
  if (request_.campaign) check_campaign_name(*request_.campaign);
  if (request_.scheme) wanted_.scheme = make_scheme(*request_.scheme, request_.backend)->name();
  if (request_.attack) wanted_.attack = find_attack(*request_.attack).name;
  const std::optional<FolderEntry> entry = request_.folder ? CampaignFolder(*request_.folder).entry() : std::nullopt;
  choose_targets(entry);
  ask_oracles(entry);
  choose_scheme_and_attack(entry);
  wanted_.oracle.whole_signatures = request_.whole_signatures;
  wanted_.seed = forger_seed(request_.seed.value_or(random_bytes(32)));
  folder_ =
      CampaignFolder(request_.folder.value_or(CampaignFolder::default_path(wanted_, request_.campaign.value_or(""))));

  const auto scheme = make_scheme(wanted_.scheme, request_.backend);
  const AttackKind& kind = find_attack(wanted_.attack, *scheme);
  const AttackSetting setting = attack_setting(wanted_, request_.limits, !wanted_.oracle.replicas.empty());
  const Forecast forecast = forecast_within_memory(*scheme, kind, setting);
  prediction_ = predict(forecast, measure_try_seconds(*scheme, kind), thread_count());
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
  if (!request_.oracles.empty()) terms.replicas = request_.oracles;
  try {
    for (std::size_t i = 0; i < terms.replicas.size(); ++i) {
      oracle::Client client(terms.replicas[i], request_.supervision.stop);
      const oracle::Info info = client.info();
      const auto scheme = make_scheme(info.scheme, request_.backend);
      if (!wanted_.scheme.empty() && scheme->name() != wanted_.scheme) {
        throw InputError(fmt::format("{} signs with {}, not {}", client.name(), scheme->name(), wanted_.scheme));
      }
      if (info.public_key.size() != scheme->sizes().public_key) {
        throw EnvironmentError(fmt::format("{} gave a public key of {} bytes, but {} has {}", client.name(),
                                           info.public_key.size(), scheme->name(), scheme->sizes().public_key));
      }
      if (i > 0 && (info.public_key != terms.public_key || info.hedged != terms.hedged)) {
        throw InputError(
            fmt::format("{} is no replica of the first --oracle: its key or its hedging differs", client.name()));
      }
      wanted_.scheme = scheme->name();
      terms.public_key = info.public_key;
      terms.hedged = info.hedged;
    }
  } catch (const TransientError&) {
    if (!entry) throw;
    oracle_failure_ = std::current_exception();
  }
}

void Forge::choose_scheme_and_attack(const std::optional<FolderEntry>& entry) {
  if (wanted_.scheme.empty() && entry) wanted_.scheme = entry->definition.scheme;
  if (wanted_.scheme.empty()) throw InputError("name a SCHEME, an --oracle to ask for one, or the --dir of a campaign");
  if (wanted_.attack.empty() && entry && entry->definition.scheme == wanted_.scheme)
    wanted_.attack = entry->definition.attack;
  const auto scheme = make_scheme(wanted_.scheme, request_.backend);
  const bool is_private = wanted_.oracle.replicas.empty();
  const AttackKind& kind =
      wanted_.attack.empty()
          ? cheapest_attack(*scheme, is_private ? std::nullopt : std::optional(wanted_.oracle.hedged))
          : find_attack(wanted_.attack, *scheme);
  wanted_.attack = kind.name;
  if (is_private) wanted_.oracle.hedged = kind.needs_hedging;
}

bool Forge::can_forge() const {
  const AttackKind& kind = find_attack(wanted_.attack);
  return kind.prospect(*make_scheme(wanted_.scheme)) == Applicability::forges &&
         (wanted_.oracle.hedged || !kind.needs_hedging);
}

CampaignResult Forge::plan() const {
  if (oracle_failure_) std::rethrow_exception(oracle_failure_);
  CampaignResult result;
  result.scheme = wanted_.scheme;
  result.attack = wanted_.attack;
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
  if (request_.limits.max_queries || request_.limits.max_seconds || prediction_.seconds <= longest_unasked_seconds)
    return;
  throw InputError(
      fmt::format("{} on {} would take about {} here; a run of over a day needs --max-time or --max-queries",
                  wanted_.attack, wanted_.scheme, format_seconds(prediction_.seconds)));
}

FolderEntry Forge::continued(FolderEntry entry) const {
  const std::string place = quoted_path(folder_.path());
  const auto refuse = [&](std::string_view difference) {
    throw InputError(fmt::format("{} holds a different campaign, {}; choose another --dir", place, difference));
  };
  const bool was_private = entry.definition.oracle.replicas.empty();
  entry.definition = resumed(std::move(entry.definition), wanted_, place);
  if (wanted_.oracle.replicas.empty() && !was_private) refuse("against an --oracle");
  if (wanted_.oracle.replicas.empty() && request_.seed && entry.definition.seed != wanted_.seed)
    refuse("with another --seed");
  if (request_.campaign.value_or(entry.campaign) != entry.campaign)
    refuse(fmt::format("named '{}'", printable(entry.campaign)));
  if (request_.redis && entry.redis.empty()) refuse("kept in a private Redis");
  return entry;
}

std::optional<CampaignResult> Forge::finished_result() const {
  std::optional<CampaignResult> result = folder_.result();
  if (!result || result->status != Status::forged) return std::nullopt;
  return keeping_forgeries_of(wanted_.targets, std::move(*result));
}

CampaignResult Forge::run() {
  if (!folder_.entry()) refuse_endless_run();
  const auto check_users_redis = [&] {
    for (const std::string& warning : check_redis(*request_.redis)) {
      if (request_.supervision.warn) request_.supervision.warn(warning);
    }
  };
  if (request_.redis) check_users_redis();
  folder_.lock();

  const std::optional<FolderEntry> stored = folder_.entry();
  if (!stored) return lead({wanted_, request_.campaign.value_or(""), to_hex(random_bytes(8))});
  FolderEntry entry = continued(*stored);
  if (const auto result = finished_result(); result && result->forgeries.size() == wanted_.targets.size()) {
    folder_.save_forgeries(*result, entry.definition.targets);
    return *result;
  }
  refuse_endless_run();
  if (oracle_failure_) std::rethrow_exception(oracle_failure_);
  if (!request_.redis && !entry.redis.empty()) {
    request_.redis = parse_redis_url(entry.redis);
    check_users_redis();
  }
  return lead(std::move(entry));
}

CampaignResult Forge::lead(FolderEntry entry) {
  const std::stop_token& stop = request_.supervision.stop;
  CampaignOptions options{.wanted = wanted_,
                          .foreign_oracle = !wanted_.oracle.replicas.empty(),
                          .limits = request_.limits,
                          .backend = request_.backend,
                          .member = entry.member,
                          .supervision = request_.supervision};
  std::optional<PrivateOracle> oracle;
  std::optional<PrivateRedis> redis;
  options.supervision.check_servers = [&] {
    if (oracle) oracle->check();
    if (redis) redis->check();
  };
  if (!options.foreign_oracle) {
    oracle.emplace(PrivateOracleOptions{request_.program, wanted_.scheme, folder_.path() / "oracle", request_.seed,
                                        wanted_.oracle.hedged, request_.backend});
  }
  if (!request_.redis) redis.emplace(folder_.path(), PrivateRedis::Storage::durable, stop);
  if (oracle) {
    options.wanted.oracle.replicas = {oracle->endpoint(stop)};
    ride_out_restarts(options.supervision, {}, [&] {
      options.wanted.oracle.public_key = oracle::Client(options.wanted.oracle.replicas.front(), stop).info().public_key;
    });
  }

  Bytes& public_key = entry.definition.oracle.public_key;
  if (public_key.empty()) public_key = options.wanted.oracle.public_key;
  if (public_key != options.wanted.oracle.public_key) {
    throw EnvironmentError(
        fmt::format("the oracle's state in {} no longer holds the campaign's key", quoted_path(folder_.path())));
  }
  // The key's end tells apart campaigns that share a Redis.
  if (entry.campaign.empty()) entry.campaign = campaign_slug(wanted_) + '-' + to_hex(ByteView(public_key).last(4));
  if (request_.redis) entry.redis = request_.redis->text();
  options.address = {redis ? redis->address() : *request_.redis, entry.campaign};
  options.wanted.seed = entry.definition.seed;

  // The entry is saved only once Redis has accepted the campaign, so that a refusal leaves the folder as it was.
  std::optional<double> last_saved;
  const std::vector<Forgery> earlier = folder_.result().value_or(CampaignResult()).forgeries;
  const auto save = [&](const CampaignResult& result) {
    if (!std::exchange(last_saved, result.seconds)) folder_.save(entry);
    folder_.save(result);
  };
  options.progress = [&](CampaignResult result) {
    if (request_.progress) request_.progress(result);
    if (last_saved && std::abs(result.seconds - *last_saved) < 0.5) return;
    result.forgeries = earlier;
    save(result);
  };
  CampaignResult result = coordinate(options);
  folder_.save_forgeries(result, entry.definition.targets);
  save(result);
  return keeping_forgeries_of(wanted_.targets, std::move(result));
}

}  // namespace forsmith
