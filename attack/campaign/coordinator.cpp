#include "attack/campaign/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "attack/campaign/alarm.hpp"
#include "attack/campaign/campaign_model.hpp"
#include "attack/campaign/decision.hpp"
#include "attack/campaign/forgeries.hpp"
#include "attack/campaign/leader_lease.hpp"
#include "attack/campaign/memory.hpp"
#include "attack/campaign/prediction.hpp"
#include "attack/campaign/scoreboard.hpp"
#include "attack/campaign/worker_pool.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

std::optional<CampaignResult> stored_result(CampaignStore& store) {
  const std::optional<std::string> text = store.summary();
  return text ? std::optional(parse_result(*text, store.name())) : std::nullopt;
}

void list_forgeries(CampaignResult& result, const Definition& definition, SignaturesByTarget forged) {
  for (auto& [target, signature] : forged)
    result.forgeries.push_back({definition.targets[target], std::move(signature)});
}

/// Carries out the leader's decisions for as long as its connections last, and then has the candidates judged.
class LeaderSession {
 public:
  LeaderSession(const ForgeRequest& request, const Definition& wanted, LeaderRun& run,
                std::atomic<std::uint64_t>& signs_of_health)
      : request_(&request),
        store_(run.address),
        lease_(store_, request, wanted, run.member),
        state_(run.address, lease_.definition_text(), request.backend, request.engine),
        terms_(terms_with(wanted.oracle.sources)),
        decision_{make_plan()},
        board_(stored_result(store_), state_),
        alarm_(request.supervision.stop, seconds_until_alarm(run.start_seconds)),
        pool_(state_, {.member = run.member,
                       .threads = thread_count(),
                       .leads = true,
                       .oracle = terms_,
                       .signs_of_health = &signs_of_health}) {
    result().seconds += std::exchange(run.start_seconds, 0);
    if (std::exchange(run.has_begun, true) && lease_.created_campaign() && request.supervision.warn) {
      request.supervision.warn(fmt::format("the {} has been lost, so it starts over", store_.name()));
    }
  }

  CampaignResult run() {
    bool is_interrupted = false;
    try {
      load_forgeries();
      if (forged_.size() < targets()) attack();
    } catch (const Interrupted&) {
      // The alarm rings for the caller's token, and for the limit on time.
      is_interrupted = stop_requested() || !limits().max_seconds;
      if (!is_interrupted) give_up({.cause = StopCause::time_limit, .seconds = *limits().max_seconds});
    }
    board_.enter(std::nullopt);
    const Status ending = forged_.size() < targets() ? Status::exhausted : Status::forged;
    result().end_as(is_interrupted ? Status::interrupted : ending, stop_);
    if (!is_interrupted) lease_.close_as(ending);
    save_summary();
    list_forgeries(result(), state_.definition(), std::move(forged_));
    return std::move(result());
  }

 private:
  [[nodiscard]] std::size_t targets() const { return state_.definition().targets.size(); }
  [[nodiscard]] CampaignResult& result() { return board_.result(); }
  [[nodiscard]] const Limits& limits() const { return request_->limits; }
  [[nodiscard]] bool queries_offline() const { return decision_.plan.forecast().queries_offline(); }
  [[nodiscard]] bool stop_requested() const { return request_->supervision.stop.stop_requested(); }

  [[nodiscard]] OracleTerms terms_with(const std::vector<oracle::OpenSource>& sources) const {
    OracleTerms terms = state_.definition().oracle;
    terms.sources = sources;
    return terms;
  }

  [[nodiscard]] QueryPlan make_plan() const {
    const Scheme& scheme = state_.scheme();
    const Definition& definition = state_.definition();
    const double try_seconds =
        request_->engine.name() == "cpu"
            ? measure_try_seconds(state_.attack())
            : measure_try_seconds(scheme, find_attack(definition.attack, scheme), definition.watched_bits);
    return {campaign_model(scheme, definition, begun_setting(scheme, definition, *request_)), try_seconds,
            thread_crowding(), measure_device_gain(scheme, definition, *request_, try_seconds)};
  }

  [[nodiscard]] std::optional<double> seconds_until_alarm(double start_seconds) {
    if (!limits().max_seconds) return std::nullopt;
    return std::max(0.0, *limits().max_seconds - result().seconds - start_seconds) + overtime_seconds;
  }

  /// A stored forgery that does not verify is left out, and so is assembled again.
  void load_forgeries() {
    read_verified_forgeries(store_, state_.scheme(), state_.definition(), [&](SignaturesByTarget batch) {
      forged_.merge(batch);
      pool_.check();
      return !stop_requested();
    });
    if (stop_requested()) throw Interrupted();
    result().forged_targets = forged_.size();
  }

  void attack() {
    // Connecting first means that no job is claimed while the oracle is away.
    static_cast<void>(connect_to_oracle());
    while (state_.advance({})) {
      pool_.check();
      alarm_.check();
    }
    pool_.start();
    if (settle()) follow_decisions();
    settle();
    board_.enter(std::nullopt);
    if (stop_requested()) throw Interrupted();
    pool_.finish(std::chrono::milliseconds(stopping_since_ ? 0 : 1000));
    try {
      judge_candidates();
    } catch (const TooManyFetches& refusal) {
      give_up(refusal.by_budget() ? StopReason{.cause = StopCause::budget_spent}
                                  : StopReason{.cause = StopCause::query_limit,
                                               .queries = static_cast<double>(limits().max_queries.value_or(0))});
    }
  }

  [[nodiscard]] OracleLink connect_to_oracle() const { return {state_.scheme(), terms_, alarm_.token()}; }

  [[nodiscard]] std::vector<std::size_t> unforged_targets(bool with_candidate) const {
    std::vector<std::size_t> found;
    for (std::size_t target = 0; target < targets(); ++target) {
      if (!forged_.contains(target) && state_.attack().has_candidate(target) == with_candidate) found.push_back(target);
    }
    return found;
  }

  void follow_decisions() {
    const Definition& definition = state_.definition();
    const auto first_target = QueryMessages(definition.oracle.label).first_among(definition.targets);
    Situation situation{.has_forgeries = !forged_.empty(),
                        .first_job = state_.tally().jobs + 1,
                        .first_forbidden_query = std::min(most_numbers, first_target.value_or(most_numbers)),
                        .limits = limits(),
                        .success_per_try = [this] { return state_.attack().success_per_try(); }};
    if (definition.oracle.capture) situation.captured = definition.oracle.capture->signatures;
    if (queries_offline()) situation.limits.max_queries.reset();
    const auto look = [&]() -> const Situation& {
      situation.tally = state_.tally();
      situation.open_targets = unforged_targets(false).size();
      situation.threads = pool_.attendance().threads;
      return situation;
    };
    while (true) {
      decision_ = decide_next(decision_, look());
      if (decision_.stage == Decision::Stage::finished) break;
      if (decision_.order) publish(*decision_.order);
      if (!(decision_.order ? wait_until([&] { return is_carried_out(decision_, look()); }) : settle())) return;
    }
    give_up(decision_.stop);
  }

  void publish(const Order& order) {
    board_.enter(order.phase);
    store_.publish(order);
    pool_.wake();
  }

  /// Pauses, and waits for every job that was handed out, so that each query is counted. False if the run must stop.
  bool settle() {
    const std::uint64_t handed_out = store_.publish(std::nullopt);
    const std::chrono::milliseconds grace(stop_requested() ? 1000 : 2000);
    return wait_until([&] { return state_.tally().jobs >= handed_out; }, grace) && !must_stop();
  }

  /// Folds records until `is_done`. Returns false instead if the run has had to stop for longer than `grace`.
  bool wait_until(const std::function<bool()>& is_done, std::chrono::milliseconds grace = {}) {
    for (report_jobs(); !is_done(); report_jobs()) {
      pool_.check();
      if (must_stop() && Clock::now() - stopping_since_.value() >= grace) return false;
      state_.advance(std::chrono::milliseconds(50));
    }
    return true;
  }

  [[nodiscard]] bool must_stop() {
    const bool is_late = limits().max_seconds && result().seconds >= *limits().max_seconds;
    if (is_late) give_up({.cause = StopCause::time_limit, .seconds = *limits().max_seconds});
    if (!stopping_since_ && (is_late || stop_requested())) stopping_since_ = Clock::now();
    return stopping_since_.has_value();
  }

  /// Keeps the first reason for giving up.
  void give_up(StopReason reason) {
    if (!stop_) stop_ = std::move(reason);
  }

  /// Each batch is stored before the next is begun, so that a kill loses at most one.
  void judge_candidates() {
    std::vector<std::size_t> ready = unforged_targets(true);
    result().candidates = forged_.size() + ready.size();
    result().rejected = 0;
    if (ready.empty()) return;
    std::ranges::stable_sort(ready, {}, [&](std::size_t target) { return state_.attack().assembly_group(target); });
    const std::size_t batch_size = share_memory(state_.scheme(), state_.definition(), limits()).batch_size;
    OracleLink oracle = connect_to_oracle();
    if (queries_offline()) {
      const std::uint64_t allowed = limits().max_queries.value_or(most_numbers);
      oracle.limit_fetches(allowed - std::min(allowed, result().queries));
    }
    result().phase = "assemble";
    result().rate = result().seconds_left = 0;
    const double began = result().seconds;
    for (std::size_t done = 0; done < ready.size() && (done == 0 || !must_stop());) {
      const auto batch = std::span(ready).subspan(done, std::min(batch_size, ready.size() - done));
      keep(await_batch(oracle, batch));
      done += batch.size();
      board_.update_clock();
      result().rate = static_cast<double>(done) / (result().seconds - began);
      result().seconds_left = static_cast<double>(ready.size() - done) / result().rate;
      report();
    }
    if (stop_requested() && forged_.size() < targets()) throw Interrupted();
    if (result().rejected > 0) explain_rejection();
  }

  [[nodiscard]] JudgedBatch await_batch(OracleLink& oracle, std::span<const std::size_t> batch) {
    JudgedBatch judged;
    run_while_reporting(
        alarm_, [&] { judged = assemble_and_judge(state_, oracle, batch, alarm_.token()); },
        [&] {
          pool_.check();
          board_.update_clock();
          report();
        });
    return judged;
  }

  void keep(JudgedBatch batch) {
    store_.add_forgeries(batch.forged);
    forged_.merge(batch.forged);
    result().forged_targets = forged_.size();
    result().signatures_fetched += batch.signatures_fetched;
    if (queries_offline()) result().queries = result().queries_needed = result().signatures_fetched;
    result().rejected += batch.rejected;
    for (const std::size_t target : batch.already_signed) {
      give_up({.cause = StopCause::already_signed, .message = state_.definition().targets[target]});
    }
  }

  void explain_rejection() {
    if (find_attack(state_.definition().attack).prospect(state_.scheme()) == Applicability::forges) {
      throw EnvironmentError("the oracle sent wrong prefixes: a candidate made of its answers does not verify");
    }
    stop_ = {.cause = StopCause::candidates_rejected, .rejected = result().rejected, .candidates = result().candidates};
  }

  void report_jobs() {
    board_.update(decision_.plan, pool_.attendance(), decision_.success_per_try);
    report();
  }

  void report() {
    if (result().seconds < next_report_) return;
    next_report_ = result().seconds + 0.2;
    if (request_->progress) request_->progress(result());
    if (result().seconds < next_summary_) return;
    next_summary_ = result().seconds + 0.5;
    save_summary();
  }

  void save_summary() { store_.set_summary(summary_json(result()).dump()); }

  const ForgeRequest* request_;
  CampaignStore store_;
  LeaderLease lease_;
  CampaignState state_;
  OracleTerms terms_;
  Decision decision_;
  Scoreboard board_;
  Alarm alarm_;
  WorkerPool pool_;
  SignaturesByTarget forged_;
  StopReason stop_;
  std::optional<Clock::time_point> stopping_since_;
  double next_report_ = 0;
  double next_summary_ = 0;
};

}  // namespace

CampaignResult lead_campaign(const ForgeRequest& request, const Definition& wanted, LeaderRun run) {
  if (run.member.empty()) run.member = to_hex(random_bytes(8));
  std::atomic<std::uint64_t> signs_of_health = 0;
  CampaignResult result;
  ride_out_restarts(request.supervision, signs_of_health,
                    [&] { result = LeaderSession(request, wanted, run, signs_of_health).run(); });
  return result;
}

CampaignResult campaign_status(const CampaignAddress& address, std::size_t most_forgeries) {
  CampaignStore store(address);
  const bool has_leader = store.has_leader();
  std::optional<CampaignResult> result = stored_result(store);
  const std::optional<std::string> text = store.definition();
  if (!result || !text) throw InputError(fmt::format("there is no {}", store.name()));
  if (result->status == Status::running && !has_leader) result->end_as(Status::interrupted);

  const Definition definition = parse_definition(*text, store.name());
  // The first release kept no count in the summary, so its forgeries must all be read.
  const std::size_t enough = result->forged_targets > 0 ? most_forgeries : all_forgeries;
  SignaturesByTarget forged;
  const std::size_t failed =
      read_verified_forgeries(store, *make_scheme(definition.scheme), definition, [&](SignaturesByTarget batch) {
        forged.merge(batch);
        return forged.size() < enough;
      });
  if (failed > 0) throw_damaged(store.name(), "a forgery in it does not verify; resuming the campaign makes it again");
  if (forged.size() < enough) result->forged_targets = forged.size();
  if (result->status == Status::forged && result->forged_targets < result->targets) {
    throw_damaged(store.name(), "a forgery is missing from it; resuming the campaign makes it again");
  }
  list_forgeries(*result, definition, std::move(forged));
  result->forgeries.resize(std::min(result->forgeries.size(), most_forgeries));
  return std::move(*result);
}

}  // namespace forsmith
