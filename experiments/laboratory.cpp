#include "experiments/laboratory.hpp"

#include <ctime>

#include "attack/registry.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

/// Returns null if making the key passes the campaign's limit on time.
std::unique_ptr<LocalOracle> start_oracle_in_time(const Scheme& scheme, const LabCampaign& trial, bool hedged,
                                                  const std::stop_token& stop) try {
  WorkWatch::Options watching{.stop = stop};
  // A longer limit would overflow the clock.
  if (const auto seconds = trial.limits.max_seconds; seconds && *seconds < 1e9)
    watching.deadline =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(*seconds));
  const WorkWatch watch(watching);
  return std::make_unique<LocalOracle>(
      scheme, oracle::StateOptions{
                  .secret_key = oracle::campaign_key(scheme, trial.seed), .budget = trial.budget, .hedged = hedged});
} catch (const OutOfTime&) {
  return nullptr;
}

LabResult result_without_key(const Scheme& scheme, const AttackKind& kind, const LabCampaign& trial) {
  LabResult result;
  result.scheme = scheme.name();
  result.attack = kind.name;
  result.targets = trial.targets;
  result.status = Status::exhausted;
  result.seconds = trial.limits.max_seconds.value_or(0);
  result.stop = {.cause = StopCause::time_limit, .seconds = result.seconds};
  result.reason = describe_stop(result.stop);
  return result;
}

}  // namespace

LocalOracle::LocalOracle(const Scheme& scheme, const oracle::StateOptions& options)
    : state_(scheme, options),
      server_(state_, {"127.0.0.1", 0}),
      thread_([this](const std::stop_token& stop) { server_.run(stop); }) {}

Laboratory::Laboratory(Backend backend, Supervision supervision)
    : backend_(backend),
      supervision_(std::move(supervision)),
      redis_(folder_.path(), PrivateRedis::Storage::none, supervision_.stop) {
  supervision_.check_servers = [this] { redis_.check(); };
}

LabResult Laboratory::run(const LabCampaign& trial, const std::function<void(const CampaignResult&)>& progress) {
  const auto scheme = make_scheme(trial.scheme, backend_);
  const AttackKind& kind = find_attack(trial.attack, *scheme);
  const bool hedged = trial.hedged.value_or(kind.needs_hedging);
  const auto flawed = trial.flaw ? plant_flaw(make_scheme(trial.scheme, backend_), *trial.flaw) : nullptr;
  const auto oracle = start_oracle_in_time(flawed ? *flawed : *scheme, trial, hedged, supervision_.stop);
  if (!oracle) return result_without_key(*scheme, kind, trial);
  const ForgeRequest request{
      .limits = trial.limits, .backend = backend_, .supervision = supervision_, .progress = progress};
  const Definition wanted{
      .scheme = scheme->name(),
      .attack = std::string(kind.name),
      .targets = made_up_targets(trial.targets),
      .seed = forger_seed(trial.seed),
      .oracle = {.replicas = {oracle->endpoint()}, .public_key = oracle->state().public_key(), .hedged = hedged},
      .watched_bits = trial.watched_bits,
      .flaw = trial.flaw};
  const CampaignAddress address{redis_.address(), "trial"};
  CampaignStore(address).erase();
  const std::clock_t began = std::clock();
  LabResult result{lead_campaign(request, wanted, {address}),
                   static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC};
  if (result.status == Status::interrupted) throw Interrupted();
  return result;
}

}  // namespace forsmith
