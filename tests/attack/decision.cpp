// The leader's decisions, with no server and no clock.

#include "attack/campaign/decision.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "attack/registry.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::testing {
namespace {

class LeaderDecisions : public ::testing::Test {
 protected:
  static constexpr double try_seconds = 1e-7;

  [[nodiscard]] Decision first_decision(const char* attack) const {
    return {QueryPlan(find_attack(attack).model(*scheme, {}), try_seconds, 1)};
  }

  /// Carries out each order to query, as an oracle would that is `slowness` times slower than the model's.
  Decision query_to_the_end(Decision decision, double slowness = 1) {
    for (decision = decide_next(decision, now); decision.order; decision = decide_next(decision, now)) {
      EXPECT_EQ(decision.order->phase, Phase::query);
      EXPECT_FALSE(is_carried_out(decision, now));
      const std::uint64_t count = decision.order->end - now.tally.query_end;
      const double seconds = static_cast<double>(count) * decision.plan.forecast().query_cost * try_seconds * slowness;
      now.tally.add({.job = {now.tally.jobs + 1, Phase::query, {now.tally.query_end, count}},
                     .work = count,
                     .microseconds = static_cast<std::uint64_t>(seconds * 1e6) + 1});
      EXPECT_TRUE(is_carried_out(decision, now));
    }
    EXPECT_EQ(decision.stage, Decision::Stage::ready_to_search);
    return decision;
  }

  /// As if every instance had been used equally often: 2^h = 4096 of them, with k = 33 trees of 64 leaves.
  [[nodiscard]] double even_success(const Decision& decision) const {
    const double revealed = 1 - std::pow(63.0 / 64, static_cast<double>(now.tally.queries) / 4096);
    return std::pow(revealed, 33) * std::exp2(decision.plan.forecast().watched_bits - 12.0);
  }

  std::unique_ptr<Scheme> scheme = make_scheme("slh-dsa-shake-128f:h=12,d=3");
  Decision grind = first_decision("grind");
  Situation now{.success_per_try = [this] { return even_success(grind); }};
};

TEST_F(LeaderDecisions, AFastSearchMeansFewerQueries) {
  const QueryPlan aided(find_attack("grind").model(*scheme, {}), try_seconds, 1, {.tries = 1000});
  EXPECT_LT(aided.forecast().queries, 0.8 * grind.plan.forecast().queries);
  EXPECT_GT(aided.forecast().tries, 10 * grind.plan.forecast().tries);
}

TEST_F(LeaderDecisions, ADriversCompileTimeDoesNotChangeThePlan) {
  QueryPlan aided(find_attack("grind").model(*scheme, {}), try_seconds, 1, {.tries = 100, .queries = 100});
  now.tally.add({.job = {1, Phase::query, {0, 1000}}, .work = 1000, .microseconds = 60'000'000});
  static_cast<void>(aided.next_goal(1000, now.tally, [] { return 0.0; }));
  EXPECT_EQ(aided.forecast().dearness, 1);
}

TEST(ShortRows, AreChosenOnlyToWatchMoreInstances) {
  const auto plan = [](const char* spec, bool may_be_short) {
    return find_attack("grind").model(*make_scheme(spec), {.short_rows = may_be_short})->forecast(1);
  };
  const Forecast tall = plan("slh-dsa-shake-128f:h=28,d=7", true);
  EXPECT_TRUE(tall.short_rows);
  EXPECT_LT(tall.queries, plan("slh-dsa-shake-128f:h=28,d=7", false).queries);
  EXPECT_FALSE(plan("slh-dsa-shake-128f:h=12,d=3", true).short_rows);
}

TEST_F(LeaderDecisions, QueriesGiveWayToASearchThatEndsWhenNoTargetIsOpen) {
  Decision decision = decide_next(query_to_the_end(grind), now);
  EXPECT_NEAR(static_cast<double>(now.tally.queries) / grind.plan.forecast().queries, 1, 0.3);
  ASSERT_EQ(decision.order.value().phase, Phase::search);
  EXPECT_FALSE(is_carried_out(decision, now));
  now.open_targets = 0;
  EXPECT_TRUE(is_carried_out(decision, now));
  decision = decide_next(decision, now);
  EXPECT_EQ(decision.stage, Decision::Stage::finished);
  EXPECT_FALSE(decision.order || decision.stop);
}

TEST_F(LeaderDecisions, ASlowOracleIsAskedLessAndAFairOneLeavesThePlanAlone) {
  EXPECT_EQ(query_to_the_end(grind, 3).plan.forecast().dearness, 1);
  const std::uint64_t planned = std::exchange(now.tally, {}).queries;
  const Forecast slow = query_to_the_end(grind, 1000).plan.forecast();
  EXPECT_EQ(slow.dearness, 1024);
  EXPECT_LT(now.tally.queries, planned * 4 / 5);
  EXPECT_GT(slow.tries, 50 * grind.plan.forecast().tries);
}

TEST_F(LeaderDecisions, ALimitOnQueriesHoldsAndExplainsAHopelessSearch) {
  now.limits.max_queries = 5000;
  const StopReason stop = decide_next(query_to_the_end(grind), now).stop;
  EXPECT_EQ(now.tally.queries, 5000);
  EXPECT_EQ(stop.cause, StopCause::search_too_long);
  EXPECT_EQ(stop.queries_ended_by, StopCause::query_limit);
  EXPECT_EQ(stop.queries, 5000);
  EXPECT_DOUBLE_EQ(stop.tries, 1 / even_success(grind));
}

TEST_F(LeaderDecisions, OnlyARefusalInThisRunEndsTheQueries) {
  now.tally.add({.job = {1, Phase::query, {0, 100}}, .work = 60, .refused = true, .microseconds = 1});
  now.limits.max_queries = 70;
  const Decision splice = first_decision("splice");
  EXPECT_EQ(decide_next(query_to_the_end(splice), now).stop.cause, StopCause::budget_spent);
  now.first_job = 2;
  EXPECT_EQ(decide_next(splice, now).order.value().end, 110);
}

TEST_F(LeaderDecisions, LostAnswersCountAgainstTheLimitAndNotForTheSigner) {
  const Decision splice = first_decision("splice");
  const auto enough = static_cast<std::uint64_t>(splice.plan.forecast().most_queries);
  now.tally.add({.job = {1, Phase::query, {0, enough}}, .work = enough});
  now.limits.max_queries = enough + 5;
  EXPECT_EQ(query_to_the_end(splice).stop.cause, StopCause::query_limit);
  EXPECT_EQ(now.tally.queries, enough + 5);
  now.limits = {};
  EXPECT_EQ(query_to_the_end(splice).stop.cause, StopCause::signer_resists);
  EXPECT_EQ(now.tally.queries, 2 * enough);
}

TEST_F(LeaderDecisions, NoOrderReachesATarget) {
  now.first_forbidden_query = 77;
  query_to_the_end(first_decision("splice"));
  EXPECT_EQ(now.tally.query_end, 77);
}

TEST_F(LeaderDecisions, AnEarlierForgerySkipsTheQueriesAndTriesAreSharedOut) {
  now = {
      .open_targets = 4, .has_forgeries = true, .limits = {.max_trials = 1000}, .success_per_try = [] { return 1e-6; }};
  const Decision search = decide_next(query_to_the_end(grind), now);
  EXPECT_EQ(now.tally.queries, 0);
  EXPECT_EQ(search.order.value().end, 250);
  now.tally.search_end = 250;
  EXPECT_TRUE(is_carried_out(search, now));
  EXPECT_EQ(decide_next(search, now).stop.cause, StopCause::tries_spent);
}

TEST(StopReasons, SurviveJsonAndNameNoFlag) {
  for (auto number = 1; number <= static_cast<int>(StopCause::capture_spent); ++number) {
    const StopReason reason{static_cast<StopCause>(number),
                            StopCause::query_limit,
                            7,
                            std::numeric_limits<double>::infinity(),
                            9,
                            1,
                            2,
                            {3},
                            4};
    const StopReason read = read_stop_reason(Json::parse(stop_reason_json(reason).dump()));
    EXPECT_EQ(read.cause, reason.cause);
    EXPECT_EQ(describe_stop(read), describe_stop(reason));
    EXPECT_THAT(describe_stop(reason), ::testing::Not(::testing::HasSubstr("--")));
  }
}

}  // namespace
}  // namespace forsmith::testing
