#include "attack/campaign/servers/campaign_servers.hpp"

#include <thread>

#include "attack/campaign/alarm.hpp"
#include "oracle/library_scheme.hpp"
#include "oracle/sources.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"

namespace forsmith {

CampaignServers::CampaignServers(const ForgeRequest& request, const Definition& wanted, const CampaignFolder& folder)
    : request_(&request), wanted_(&wanted), oracle_folder_(folder.oracle_path()) {
  if (request.has_private_oracle() && !request.program.empty() && !request.signer.function) {
    std::optional<std::filesystem::path> key_file;
    if (request.public_key || !request.signer.public_key.empty()) {
      // The user's file may be standard input, or may change before the oracle restarts.
      key_file = key_folder_.emplace().path() / "public.key";
      write_file(*key_file, wanted.oracle.public_key);
    }
    // The user's signer is found to hedge or not; only ours is told.
    oracle_process_.emplace(PrivateOracleOptions{request.program, wanted.scheme, oracle_folder_, key_seed(),
                                                 wanted.oracle.hedged && !request.signer, request.backend,
                                                 request.signer, key_file, request.signer ? std::nullopt : wanted.flaw,
                                                 request.engine.choice()});
  }
  if (!request.redis) redis_.emplace(folder.path(), PrivateRedis::Storage::durable, request.supervision.stop);
}

std::optional<Bytes> CampaignServers::key_seed() const {
  return request_->signer.has_own_key() ? std::nullopt : request_->seed;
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
    run_while_reporting(alarm, [&] { open_oracle_in_process(request_->supervision.stop); }, meanwhile);
    terms.sources = {oracle::local_source(oracle_in_process_.value())};
  }
  const Supervision supervision{
      .stop = stop, .check_servers = [this] { check(); }, .patience = request_->supervision.patience};
  ride_out_restarts(supervision, {}, [&] {
    const oracle::Info info = terms.open(stop).front()->info();
    terms.public_key = info.public_key;
    terms.hedged = info.hedged;
  });
  return terms;
}

void CampaignServers::open_oracle_in_process(const std::stop_token& stop) {
  scheme_ = make_scheme(wanted_->scheme, request_->backend);
  oracle::StateOptions options{.hedged = wanted_->oracle.hedged, .folder = oracle_folder_, .engine = request_->engine};
  if (!wanted_->oracle.public_key.empty()) options.public_key = wanted_->oracle.public_key;
  const UsersSigner& signer = request_->signer;
  if (signer.library) {
    scheme_ = oracle::load_library_scheme(std::move(scheme_), *signer.library, signer.symbol_prefix);
    options.hedged = scheme_->can_hedge();
  } else if (signer.has_own_key()) {
    const Bytes& key = wanted_->oracle.public_key;
    const oracle::CommandSigner opened =
        signer.command ? oracle::open_command_signer(*scheme_, {*signer.command, signer.timeout_seconds, stop}, key)
                       : oracle::open_function_signer(*scheme_, signer.function, key);
    options.signer = opened.signer;
    options.hedged = opened.habits.hedges;
  } else if (wanted_->flaw) {
    scheme_ = plant_flaw(std::move(scheme_), *wanted_->flaw);
    options.flaw = wanted_->flaw->name();
  }
  if (const std::optional<Bytes> seed = key_seed()) options.secret_key = oracle::campaign_key(*scheme_, *seed);
  oracle_in_process_.emplace(*scheme_, options);
}

void CampaignServers::check() {
  if (oracle_process_) oracle_process_->check();
  if (redis_) redis_->check();
}

}  // namespace forsmith
