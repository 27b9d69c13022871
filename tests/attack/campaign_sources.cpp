// Campaigns through the library, against oracles inside the process.

#include <gmock/gmock.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "attack/campaign/forge.hpp"
#include "attack/campaign/state.hpp"
#include "attack/campaign/worker.hpp"
#include "oracle/ledger.hpp"
#include "schemes/catalogue.hpp"
#include "tests/attack/valid_forgeries.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

/// A signer that gives nothing but whole signatures, as a hardware token would.
class TokenSigner {
 public:
  explicit TokenSigner(const std::string& spec) : scheme_(make_scheme(spec)) {}

  [[nodiscard]] oracle::OpenSource source() {
    return [this](const std::stop_token& /*stop*/) { return std::make_unique<Slot>(*this); };
  }

  bool hedged = false;
  bool repeats = true;
  /// It refuses to sign, though it states no budget.
  bool is_spent = false;
  std::chrono::milliseconds delay{};
  std::atomic<std::uint64_t> signatures = 0;

 private:
  class Slot final : public oracle::Source {
   public:
    explicit Slot(TokenSigner& token) : token_(&token) {}

    [[nodiscard]] std::string name() const override { return "the token"; }
    [[nodiscard]] oracle::Info info() override {
      return {token_->scheme_->name(), token_->keys_.public_key, token_->hedged, 0, std::nullopt};
    }
    [[nodiscard]] oracle::Capabilities capabilities() override {
      return {.repeats = token_->repeats && !token_->hedged};
    }
    [[nodiscard]] Bytes sign(ByteView message) override {
      if (token_->is_spent) throw oracle::BudgetSpent("the token is spent");
      std::this_thread::sleep_for(token_->delay);
      const std::scoped_lock lock(token_->mutex_);
      ++token_->signatures;
      token_->messages_.insert(to_bytes(message));
      return token_->signer_->sign(message, {.hedged = token_->hedged});
    }
    void prefixes(const NumberedMessages& /*messages*/, std::size_t /*bytes*/, const PrefixSink& /*sink*/) override {
      ADD_FAILURE() << "the token was asked for prefixes";
    }
    [[nodiscard]] oracle::Verdict judge(ByteView message, ByteView signature) override {
      if (!token_->scheme_->verify(token_->keys_.public_key, message, signature)) return oracle::Verdict::invalid;
      const std::scoped_lock lock(token_->mutex_);
      return token_->messages_.contains(to_bytes(message)) ? oracle::Verdict::queried : oracle::Verdict::forged;
    }

   private:
    TokenSigner* token_;
  };

  std::unique_ptr<Scheme> scheme_;
  KeyPair keys_ = scheme_->generate(Bytes(scheme_->sizes().seed, 7));
  std::unique_ptr<Signer> signer_ = scheme_->signer(keys_.secret_key);
  std::mutex mutex_;
  std::set<Bytes> messages_;
};

class CampaignInProcess : public ::testing::Test {
 protected:
  static void expect_all_forged(const CampaignResult& result, std::size_t targets) {
    EXPECT_EQ(result.status, Status::forged) << result.reason;
    expect_valid_forgeries(result, result.scheme, targets);
  }

  const std::string tiny = "slh-dsa-sha2-128f:n=8,h=2,d=2,k=6,a=3";
  TemporaryFolder folder;
  ForgeRequest request{.folder = folder / "run", .seed = Bytes{1}, .program = {}};
};
using SlowCampaignInProcess = CampaignInProcess;

TEST_F(CampaignInProcess, NeedsNoProgramAndResumesUnderOne) {
  request.scheme = tiny;
  request.limits = {.max_queries = 1, .max_trials = 1};
  const CampaignResult limited = forge(request);
  EXPECT_EQ(limited.status, Status::exhausted);
  EXPECT_EQ(limited.reason, describe_stop(limited.stop));
  request.limits = {};
  expect_all_forged(forge(request), 1);
  expect_forged(json_of(run_forsmith({"forge", "--dir", folder / "run", "--message", "more", "--json"})), 1);
}

TEST_F(CampaignInProcess, ABudgetThatAnotherClientSpentIsNotBlamedOnTheOracle) {
  TokenSigner token(tiny);
  const auto scheme = make_scheme(tiny);
  OracleLink link(*scheme, {.public_key = token.source()({})->info().public_key, .sources = {token.source()}}, {});
  link.limit_fetches(1);
  link.require_fetches(1);
  token.is_spent = true;
  EXPECT_THROW(static_cast<void>(link.fetch(0, scheme->sizes().signature)), TooManyFetches);
}

TEST_F(CampaignInProcess, ACallersSourceMustBeGivenToEveryRun) {
  TokenSigner token(tiny);
  request.sources = {token.source()};
  expect_all_forged(forge(request), 1);
  request.targets = made_up_targets(3);
  expect_all_forged(forge(request), 3);
  request.sources.clear();
  EXPECT_THAT([&] { static_cast<void>(forge(request)); }, refuses("a signer that this run was not given"));
}

TEST_F(CampaignInProcess, AFunctionIsServedWithOnlyItsPublicKey) {
  const auto scheme = make_scheme(tiny);
  const KeyPair keys = scheme->generate_random();
  const auto signer = scheme->signer(keys.secret_key);
  request.scheme = tiny;
  request.signer = {.function = [&](ByteView message) { return signer->sign(message); },
                    .public_key = scheme->generate_random().public_key};
  EXPECT_THAT([&] { static_cast<void>(forge(request)); }, refuses("does not sign for"));
  request.signer.public_key = keys.public_key;
  const CampaignResult result = forge(request);
  expect_all_forged(result, 1);
  EXPECT_EQ(result.public_key, keys.public_key);
}

TEST_F(CampaignInProcess, ASourceThatCannotRepeatIsAskedOnceForEachMessage) {
  for (const char* const attack : {"grind", "splice"}) {
    TokenSigner token(tiny);
    token.repeats = false;
    request.folder = folder / attack;
    request.attack = attack;
    request.sources = {token.source()};
    const CampaignResult result = forge(request);
    expect_all_forged(result, 1);
    EXPECT_EQ(token.signatures, result.queries);
  }
}

TEST_F(CampaignInProcess, AnAbandonedJobIsRepeatedUnlessTheOracleIsHedged) {
  const UsersRedis redis;
  request.redis = parse_redis_url(redis.url());
  for (const bool hedged : {false, true}) {
    TokenSigner token("slh-dsa-sha2-128f:n=8,h=8,d=8");
    token.hedged = hedged;
    request.sources = {token.source()};
    request.campaign = hedged ? "hedged" : "deterministic";
    request.folder = folder / *request.campaign;
    request.limits.max_queries = 10;
    ASSERT_EQ(forge(request).queries, 10);

    // Another member leads for a moment, takes the next five queries, and leaves without making them.
    CampaignStore store({*request.redis, *request.campaign});
    const std::string revision = CampaignState::revision_of(store.definition().value());
    store.define(store.definition().value(), revision);
    ASSERT_EQ(store.lead("gone").count(), 0);
    store.publish(Order{Phase::query, 15, 5});
    ASSERT_EQ(store.claim("gone", revision, 5, 5).job.range.count, 5);
    store.leave("gone");
    store.resign("gone", "running");

    request.limits.max_queries = 20;
    EXPECT_EQ(forge(request).queries, 20);
    EXPECT_EQ(token.signatures, hedged ? 15 : 20);
    EXPECT_THAT([&] { static_cast<void>(join_campaign({.redis = request.redis, .campaign = request.campaign})); },
                refuses("inside its leader's process"));
  }
}

TEST_F(CampaignInProcess, AStopEndsTheMakingOfATallKeyAndLeavesNothing) {
  std::stop_source stop;
  request.scheme = "slh-dsa-sha2-128f:h=30,d=1";
  request.limits.max_seconds = 3600;
  request.supervision.stop = stop.get_token();
  request.progress = [&](const CampaignResult& running) {
    EXPECT_EQ(running.phase, "keygen");
    EXPECT_GT(running.seconds_left, 10);
    stop.request_stop();
  };
  EXPECT_THROW(static_cast<void>(forge(request)), Interrupted);
  EXPECT_FALSE(std::filesystem::exists(folder / "run/oracle"));
}

TEST_F(SlowCampaignInProcess, ASlowSignerChangesThePlan) {
  TokenSigner token("slh-dsa-sha2-128f:n=8,h=3,d=3,k=12,a=4");
  token.delay = std::chrono::milliseconds(100);
  request.sources = {token.source()};
  Forge campaign(request);
  const CampaignResult result = campaign.run();
  expect_all_forged(result, 1);
  EXPECT_GE(result.query_cost_ratio, 4);
  EXPECT_LT(result.predicted_queries, campaign.plan().predicted_queries);
}

}  // namespace
}  // namespace forsmith::testing
