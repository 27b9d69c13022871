#include "attack/campaign/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "attack/campaign/leader_lease.hpp"
#include "attack/campaign/prediction.hpp"
#include "attack/campaign/scoreboard.hpp"
#include "support/parallel.hpp"
#include "support/quantity.hpp"

namespace forsmith {
namespace {

std::optional<CampaignResult> stored_result(CampaignStore& store) {
  const std::optional<std::string> text = store.summary();
  return text ? std::optional(parse_result(*text, store.name())) : std::nullopt;
}

CampaignResult with_forgeries(CampaignResult result, const Definition& definition,
                              const std::map<std::size_t, Bytes>& forged) {
  for (const auto& [target, signature] : forged) {
    if (target >= definition.targets.size()) throw_damaged_record();
    result.forgeries.push_back({definition.targets[target], signature});
  }
  return result;
}

/// Leads a campaign for as long as its connections last: queries, searches, then judges what came of them.
class Session {
 public:
  Session(const CampaignOptions& options, const std::string& member, Contribution& contribution)
      : options_(&options),
        store_(options.address),
        lease_(store_, options, member),
        state_(options.address, lease_.definition_text(), options.backend),
        planner_(make_model(), measure_try_seconds(state_.attack())),
        board_(stored_result(store_), state_),
        forged_(store_.forgeries()),
        pool_(state_, {member, thread_count(), true, {}, &contribution}) {}

  CampaignResult run() {
    try {
      if (forged_.size() < targets()) attack();
      result().end_as(forged_.size() < targets() ? Status::exhausted : Status::forged);
      lease_.close_as(result().status);
    } catch (const Interrupted&) {
      result().end_as(Status::interrupted);
    }
    if (result().status != Status::exhausted) result().reason.clear();
    board_.update_clock();
    save_summary();
    return with_forgeries(result(), state_.definition(), forged_);
  }

 private:
  using Seconds = std::chrono::duration<double>;

  [[nodiscard]] std::size_t targets() const { return state_.definition().targets.size(); }
  [[nodiscard]] CampaignResult& result() { return board_.result(); }
  [[nodiscard]] const Limits& limits() const { return options_->limits; }
  [[nodiscard]] bool stop_requested() const { return options_->supervision.stop.stop_requested(); }

  [[nodiscard]] std::unique_ptr<CostModel> make_model() const {
    AttackSetting setting = attack_setting(state_.definition(), limits(), options_->foreign_oracle);
    setting.watched_bits = state_.definition().watched_bits;
    return find_attack(state_.definition().attack).model(state_.scheme(), setting);
  }

  void attack() {
    // Connecting first means that no job is claimed while the oracle is away.
    connect_to_oracle();
    while (state_.advance({})) {
      pool_.check();
      if (stop_requested()) throw Interrupted();
    }
    pool_.start();
    if (settle() && gather() && settle()) search();
    settle();
    board_.enter(std::nullopt);
    if (stop_requested()) throw Interrupted();
    pool_.finish(std::chrono::seconds(1));
    judge();
  }

  OracleLink connect_to_oracle() const {
    return {state_.scheme(), state_.definition().oracle, options_->supervision.stop};
  }

  [[nodiscard]] std::vector<std::size_t> targets_with(bool candidate) const {
    std::vector<std::size_t> found;
    for (std::size_t target = 0; target < targets(); ++target) {
      if (!forged_.contains(target) && state_.attack().has_candidate(target) == candidate) found.push_back(target);
    }
    return found;
  }

  /// Keeps the first reason for giving up.
  void give_up(std::string reason) {
    if (result().reason.empty()) result().reason = std::move(reason);
  }

  [[nodiscard]] bool must_stop() {
    if (!limits().max_seconds || result().seconds < *limits().max_seconds) return stop_requested();
    give_up(fmt::format("it reached --max-time ({})", format_seconds(*limits().max_seconds)));
    return true;
  }

  /// Folds records until `is_done`. Once the run must stop, it goes on only for `grace`, and then returns false.
  bool wait_until(const std::function<bool()>& is_done, Seconds grace = {}) {
    std::optional<Clock::time_point> stopping;
    for (report(); !is_done(); report()) {
      pool_.check();
      if (must_stop() && !stopping) stopping = Clock::now();
      if (stopping && Clock::now() - *stopping >= grace) return false;
      state_.advance(std::chrono::milliseconds(50));
    }
    return true;
  }

  void report() {
    board_.update(planner_, pool_.attendance(), success_per_try_);
    if (result().seconds < next_report_) return;
    next_report_ = result().seconds + 0.2;
    if (options_->progress) options_->progress(result());
    if (result().seconds < next_summary_) return;
    next_summary_ = result().seconds + 0.5;
    save_summary();
  }

  void save_summary() { store_.set_summary(to_json_object(result()).dump()); }

  /// Pauses, and waits for every job that was handed out, so that each query is counted. False if the run must stop.
  bool settle() {
    const std::uint64_t handed_out = store_.publish(std::nullopt);
    const Seconds grace = stop_requested() ? std::chrono::seconds(3) : 2 * CampaignStore::lease;
    return wait_until([&] { return state_.tally().jobs >= handed_out; }, grace) && !must_stop();
  }

  void publish(const Order& order) {
    board_.enter(order.phase);
    store_.publish(order);
    pool_.wake();
  }

  /// Asking for a target would spoil its forgery.
  [[nodiscard]] std::uint64_t first_forbidden_query() const {
    const Definition& definition = state_.definition();
    return std::min(most_numbers,
                    QueryMessages(definition.oracle.label).first_among(definition.targets).value_or(most_numbers));
  }

  /// The query phase. False if the run must stop.
  bool gather() {
    // What served one forgery serves any other.
    if (!forged_.empty() && planner_.forecast().searches()) return true;
    const std::uint64_t first_job = state_.tally().jobs + 1;
    const auto least = std::max(limits().least_queries,
                                static_cast<std::uint64_t>(std::min(planner_.forecast().least_queries, 0x1p53)));
    const auto asked = [&] { return state_.query_end() - state_.tally().skipped; };
    const auto is_complete = [&] { return asked() >= least && targets_with(false).empty(); };
    const auto is_refused = [&] { return state_.tally().refused_job >= first_job; };
    while (!is_complete() && !is_refused()) {
      const std::uint64_t done = asked();
      const std::uint64_t wanted = done < least ? least : planner_.next_goal(done, state_.tally(), state_.attack());
      const std::uint64_t end = std::min(
          std::min(wanted, limits().max_queries.value_or(wanted)) + state_.tally().skipped, first_forbidden_query());
      if (end <= state_.query_end()) {
        note_end_of_queries(done);
        return true;
      }
      publish({Phase::query, end, largest_query_job(end - state_.query_end())});
      if (!wait_until([&] { return state_.query_end() >= end || is_complete() || is_refused(); })) return false;
    }
    if (is_refused()) end_of_queries_ = "the oracle's budget is spent";
    return true;
  }

  void note_end_of_queries(std::uint64_t done) {
    if (done >= limits().max_queries.value_or(most_numbers)) {
      end_of_queries_ =
          fmt::format("it reached --max-queries ({})", format_count(static_cast<double>(*limits().max_queries)));
    } else if (static_cast<double>(done) >= std::floor(planner_.forecast().most_queries) && done > 0) {
      end_of_queries_ = "it has made more queries than a vulnerable signer would need";
    } else if (done > 0) {
      end_of_queries_ = "more queries would not fit in --memory, or would not help";
    }
  }

  [[nodiscard]] std::uint64_t largest_query_job(std::uint64_t stretch) {
    const auto threads = static_cast<double>(pool_.attendance().threads);
    const double share = std::min(0.02, 0.1 / threads) * planner_.forecast().queries;
    return static_cast<std::uint64_t>(
        std::clamp(std::min(share, std::ceil(static_cast<double>(stretch) / threads)), 1.0, 0x1p31));
  }

  void search() {
    const auto open = static_cast<double>(targets_with(false).size());
    if (open == 0) return;
    const double most_tries = std::min(planner_.forecast().most_tries, static_cast<double>(most_numbers));
    success_per_try_ = state_.attack().success_per_try();
    if (!planner_.forecast().searches() || success_per_try_ <= 0) {
      give_up(end_of_queries_);
      return;
    }
    const auto threads = static_cast<double>(pool_.attendance().threads);
    const double seconds = planner_.try_seconds() / threads / success_per_try_;
    // With a limit on time, a chance of one in a thousand is still taken.
    if (limits().max_seconds ? seconds > 1000 * *limits().max_seconds : open * seconds > longest_unasked_seconds) {
      give_up(fmt::format("{}{}the search would take {} tries, or {}", end_of_queries_,
                          end_of_queries_.empty() ? "" : ", and ", format_count(open / success_per_try_),
                          format_seconds(open * seconds)));
      return;
    }
    const double allowed = limits().max_trials ? static_cast<double>(*limits().max_trials) / open : most_tries;
    const auto end = static_cast<std::uint64_t>(std::min(most_tries, allowed));
    const double largest = std::clamp(0.1 / threads / success_per_try_, open > 1 ? 512.0 : 4096.0, 0x1p31);
    publish({Phase::search, end, static_cast<std::uint64_t>(largest)});
    wait_until([&] { return targets_with(false).empty() || state_.tally().search_end >= end; });
    if (state_.tally().search_end >= end) give_up("every try that is possible or allowed has been made");
  }

  void judge() {
    const std::vector<std::size_t> ready = targets_with(true);
    result().candidates = forged_.size() + ready.size();
    result().rejected = 0;
    if (ready.empty()) return;
    OracleLink oracle = connect_to_oracle();
    Record fetching;
    oracle.begin(fetching);
    const std::vector<Bytes> candidates =
        state_.attack().assemble(ready, {&oracle, [&](const Transcript::Visit& visit) { state_.scan(visit); }});
    result().signatures_fetched += fetching.fetched;

    const Definition& definition = state_.definition();
    std::map<std::size_t, Bytes> accepted;
    for (std::size_t i = 0; i < ready.size(); ++i) {
      const Bytes& message = definition.targets[ready[i]];
      if (!state_.scheme().verify(definition.oracle.public_key, message, candidates[i])) {
        ++result().rejected;
      } else if (oracle.judge(message, candidates[i]) == oracle::Verdict::forged) {
        accepted[ready[i]] = candidates[i];
      } else {
        give_up(fmt::format("the oracle has itself signed the message {}, so that is no forgery", to_hex(message)));
      }
    }
    store_.add_forgeries(accepted);
    forged_.merge(accepted);
    if (result().rejected > 0) explain_rejection();
  }

  void explain_rejection() {
    if (find_attack(state_.definition().attack).prospect(state_.scheme()) == Applicability::forges) {
      throw EnvironmentError("the oracle sent wrong prefixes: a candidate made of its answers does not verify");
    }
    result().reason = fmt::format("the verifier rejected {} of {} candidates", result().rejected, result().candidates);
  }

  const CampaignOptions* options_;
  CampaignStore store_;
  LeaderLease lease_;
  CampaignState state_;
  QueryPlanner planner_;
  Scoreboard board_;
  std::map<std::size_t, Bytes> forged_;
  WorkerPool pool_;
  double success_per_try_ = 0;
  std::string end_of_queries_;
  double next_report_ = 0;
  double next_summary_ = 0;
};

}  // namespace

AttackSetting attack_setting(const Definition& definition, const Limits& limits, bool foreign_oracle) {
  AttackSetting setting{.targets = definition.targets.size(),
                        .memory_bytes = limits.memory_bytes,
                        .whole_signatures = definition.oracle.whole_signatures || definition.oracle.hedged,
                        .hedged = definition.oracle.hedged,
                        .foreign_oracle = foreign_oracle};
  if (limits.max_queries) setting.max_queries = std::max(1.0, static_cast<double>(*limits.max_queries));
  return setting;
}

CampaignResult coordinate(const CampaignOptions& options) {
  const std::string member = options.member.empty() ? to_hex(random_bytes(8)) : options.member;
  Contribution contribution;
  CampaignResult result;
  ride_out_restarts(options.supervision, contribution, [&] { result = Session(options, member, contribution).run(); });
  return result;
}

CampaignResult campaign_status(const CampaignAddress& address) {
  CampaignStore store(address);
  const bool has_leader = store.has_leader();
  std::optional<CampaignResult> result = stored_result(store);
  const std::optional<std::string> text = store.definition();
  if (!result || !text) throw InputError(fmt::format("there is no {}", store.name()));
  if (result->status == Status::running && !has_leader) result->end_as(Status::interrupted);
  return with_forgeries(std::move(*result), parse_definition(*text, store.name()), store.forgeries());
}

}  // namespace forsmith
