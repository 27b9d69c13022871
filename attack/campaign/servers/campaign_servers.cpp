#include "attack/campaign/servers/campaign_servers.hpp"

#include <thread>

#include "attack/campaign/alarm.hpp"
#include "oracle/sources.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith {

CampaignServers::CampaignServers(const ForgeRequest& request, const Definition& wanted, const CampaignFolder& folder)
    : request_(&request), wanted_(&wanted), oracle_folder_(folder.oracle_path()) {
  if (request.has_private_oracle() && !request.program.empty()) {
    oracle_process_.emplace(PrivateOracleOptions{request.program, wanted.scheme, oracle_folder_, request.seed,
                                                 wanted.oracle.hedged, request.backend});
  }
  if (!request.redis) redis_.emplace(folder.path(), PrivateRedis::Storage::durable, request.supervision.stop);
}

const RedisAddress& CampaignServers::redis() const { return redis_ ? redis_->address() : request_->redis.value(); }

OracleTerms CampaignServers::await_oracle(const std::stop_token& stop, const std::function<void()>& meanwhile) {
  OracleTerms terms = wanted_->oracle;
  if (!request_->has_private_oracle()) return terms;
  if (oracle_process_) {
    while (!oracle_process_->endpoint_if_ready()) {
      if (stop.stop_requested()) throw Interrupted();
      meanwhile();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    terms.replicas = {oracle_process_->endpoint(stop)};
  } else {
    Alarm alarm(stop, std::nullopt);
    run_while_reporting(alarm, [this] { open_oracle_in_process(); }, meanwhile);
    terms.sources = {oracle::local_source(oracle_in_process_.value())};
  }
  const Supervision supervision{
      .stop = stop, .check_servers = [this] { check(); }, .patience = request_->supervision.patience};
  ride_out_restarts(supervision, {}, [&] { terms.public_key = terms.open(stop).front()->info().public_key; });
  return terms;
}

void CampaignServers::open_oracle_in_process() {
  scheme_ = make_scheme(wanted_->scheme, request_->backend);
  oracle::StateOptions options{.hedged = wanted_->oracle.hedged, .folder = oracle_folder_};
  if (request_->seed) options.secret_key = oracle::campaign_key(*scheme_, *request_->seed);
  oracle_in_process_.emplace(*scheme_, options);
}

void CampaignServers::check() {
  if (oracle_process_) oracle_process_->check();
  if (redis_) redis_->check();
}

}  // namespace forsmith
