#include "experiments/laboratory.hpp"

#include <cstdlib>
#include <ctime>

#include "schemes/catalogue.hpp"

namespace forsmith {
namespace {

std::filesystem::path make_scratch_folder() {
  std::string pattern = std::filesystem::temp_directory_path() / "forsmith-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw_file_error("create", pattern);
  return pattern;
}

}  // namespace

LocalOracle::LocalOracle(const Scheme& scheme, const oracle::StateOptions& options)
    : state_(scheme, options),
      server_(state_, {"127.0.0.1", 0}),
      thread_([this](const std::stop_token& stop) { server_.run(stop); }) {}

void Laboratory::RemoveFolder::operator()(const std::filesystem::path* folder) const {
  std::error_code ignored;
  std::filesystem::remove_all(*folder, ignored);
  delete folder;
}

Laboratory::Laboratory(Backend backend, Supervision supervision)
    : backend_(backend),
      supervision_(std::move(supervision)),
      folder_(new std::filesystem::path(make_scratch_folder())),
      redis_(*folder_, PrivateRedis::Storage::none, supervision_.stop) {
  supervision_.check_servers = [this] { redis_.check(); };
}

LabResult Laboratory::run(const LabCampaign& trial, const std::function<void(const CampaignResult&)>& progress) {
  const auto scheme = make_scheme(trial.scheme, backend_);
  const AttackKind& kind = find_attack(trial.attack, *scheme);
  const bool hedged = trial.hedged.value_or(kind.needs_hedging);
  const LocalOracle oracle(
      *scheme, {.secret_key = oracle::campaign_key(*scheme, trial.seed), .budget = trial.budget, .hedged = hedged});
  const ForgeRequest request{
      .limits = trial.limits, .backend = backend_, .supervision = supervision_, .progress = progress};
  const Definition wanted{
      .scheme = scheme->name(),
      .attack = std::string(kind.name),
      .targets = made_up_targets(trial.targets),
      .seed = forger_seed(trial.seed),
      .oracle = {.replicas = {oracle.endpoint()}, .public_key = oracle.state().public_key(), .hedged = hedged}};
  const CampaignAddress address{redis_.address(), "trial"};
  CampaignStore(address).erase();
  const std::clock_t began = std::clock();
  LabResult result{lead_campaign(request, wanted, {address}),
                   static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC};
  if (result.status == Status::interrupted) throw Interrupted();
  return result;
}

}  // namespace forsmith
