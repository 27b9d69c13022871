#include <gtest/gtest.h>

#include <csignal>
#include <map>
#include <random>
#include <thread>

#include "attack/campaign/store/store.hpp"
#include "support/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;

/// Expects the stored query ranges to cover 0 to `queries`, each number once.
void expect_ranges_tile(const UsersRedis& redis, const std::string& campaign, std::uint64_t queries) {
  CampaignStore store({parse_redis_url(redis.url()), campaign});
  std::multimap<std::uint64_t, std::uint64_t> ranges;
  std::string position;
  for (std::vector<Record> records; !(records = store.read(position, {})).empty();) {
    for (const Record& record : records) {
      if (record.job.phase == Phase::query) ranges.emplace(record.job.range.first, record.job.range.end());
    }
  }
  std::uint64_t covered = 0;
  for (const auto& [first, end] : ranges) ASSERT_EQ(first, std::exchange(covered, end));
  EXPECT_EQ(covered, queries);
}

TEST(UsersRedisServer, KeepsOnlyItsOwnKeysAndNoPassword) {
  const TemporaryFolder folder;
  const UsersRedis redis(Words{});
  redis.connect().run({"SET", "mine", "untouched"});
  redis.connect().run({"ACL", "SETUSER", "ann", "on", ">s3cret%", "~forsmith:*", "+@all"});
  const Words campaign = {
      "forge", "slh-dsa-sha2-128f:h=4,k=8,a=4", "--dir", folder / "run", "--campaign", "a {b} c", "--json", "--redis"};
  const Outcome refused = run_forsmith(campaign + Words{redis.url("ann:s3cret@")});
  EXPECT_TRUE(fails_with(refused, 3, "refused the user name or the password"));
  const Outcome outcome = run_forsmith(campaign + Words{redis.url("ann:s3cret%25@")});
  expect_forged(json_of(outcome), 1);
  EXPECT_THAT(outcome.err, HasSubstr("persistence"));
  expect_forged(json_of(run_forsmith({"status", "--redis", redis.url(), "--campaign", "a {b} c", "--json"})), 1);

  const RedisReply keys = redis.connect().run({"KEYS", "*"});
  for (std::size_t i = 0; i < keys.size(); ++i)
    EXPECT_THAT(std::string(keys[i].text()), ::testing::AnyOf("mine", ::testing::StartsWith("forsmith:1:{a {b} c}:")));
  EXPECT_EQ(redis.connect().run({"GET", "mine"}).text(), "untouched");
  const std::string definition(redis.connect().run({"GET", "forsmith:1:{a {b} c}:definition"}).text());
  EXPECT_THAT(refused.err + outcome.err + outcome.out + definition + folder.read("run/campaign.json"),
              ::testing::Not(HasSubstr("s3cret")));
}

TEST(UsersRedisServer, IsRefusedIfItMayEvictOrIsFull) {
  const TemporaryFolder folder;
  const auto forge_on = [&](const Words& settings) {
    return run_forsmith(
        {"forge", "slh-dsa-sha2-128f:h=4", "--dir", folder / "run", "--redis", UsersRedis(settings).url()});
  };
  EXPECT_TRUE(fails_with(forge_on({"--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru"}), 3, "evict"));
  EXPECT_TRUE(fails_with(forge_on({"--maxmemory", "1", "--appendonly", "yes"}), 3, "OOM"));
}

TEST(Workers, ShareBothPhasesAndNeverPassTheLimit) {
  const TemporaryFolder folder;
  const UsersRedis redis;
  OracleProcess oracle({"slh-dsa-sha2-128f:h=16,d=8", "--campaign-seed", "01"});
  const Words campaign = {"--redis", redis.url(), "--campaign", "shared", "--threads", "1", "--json"};
  // Far too few queries for the search to end.
  Process forge(forsmith_command(Words{"forge", "--oracle", oracle.address(), "--dir", folder / "run", "--seed", "01",
                                       "--max-queries", "2e6", "--max-time", "1y"} +
                                 campaign));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "run/result.json"); }));
  // Held still until a worker has joined, so that there are queries left for it.
  oracle.process().signal(SIGSTOP);
  Process worker(forsmith_command(Words{"worker"} + campaign));
  EXPECT_TRUE(eventually([&] { return CampaignStore({parse_redis_url(redis.url()), "shared"}).members() == 2; }));
  oracle.process().signal(SIGCONT);
  ASSERT_TRUE(
      eventually([&] { return JsonObject::parse(folder.read("run/result.json")).value("search_seconds", 0.0) > 0.5; }));
  // Jobs are counted in order, so the count passes the worker's first only once it has loaded the records and done it.
  const auto tries = [&] { return JsonObject::parse(folder.read("run/result.json")).value("offline_trials", 0.0); };
  for (int step = 0; step < 2; ++step) ASSERT_TRUE(eventually([&, before = tries()] { return tries() > before; }));

  worker.signal(SIGINT);
  const JsonObject share = json_of(worker.wait(), 130);
  forge.signal(SIGINT);
  EXPECT_EQ(json_of(forge.wait(), 130).value("queries", 0), 2'000'000);
  EXPECT_EQ(oracle.connect().info().queries, 2'000'000);
  EXPECT_GT(std::min(share.value("queries", 0), share.value("offline_trials", 0)), 0);
  expect_ranges_tile(redis, "shared", 2'000'000);
  EXPECT_TRUE(fails_with(run_forsmith({"worker", "--redis", redis.url(), "--campaign", "other"}), 2,
                         "there is no campaign 'other'"));
}

TEST(SlowWorkers, SixteenOfThemReadNoRecordWhileTheyQuery) {
  const TemporaryFolder folder;
  const UsersRedis redis;
  const OracleProcess oracle({"slh-dsa-sha2-128f:h=28,d=14"});
  const Words campaign = {"--redis", redis.url(), "--campaign", "many", "--threads", "1", "--json"};
  Process forge(forsmith_command(
      Words{"forge", "--oracle", oracle.address(), "--dir", folder / "run", "--max-time", "1y"} + campaign));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "run/result.json"); }));
  std::array<std::optional<Process>, 16> workers;
  for (auto& worker : workers) worker.emplace(forsmith_command(Words{"worker"} + campaign));
  const auto progress = [&](const char* field) {
    return JsonObject::parse(folder.read("run/result.json")).value(field, 0.0);
  };
  ASSERT_TRUE(eventually([&] { return progress("workers") == 17; }));

  // Redis names the last command of each connection, and only a reader of records sends XREAD.
  const double start = progress("queries");
  ASSERT_TRUE(eventually([&] { return progress("queries") > start + 2e7; }));
  const std::string clients(redis.connect().run({"CLIENT", "LIST"}).text());
  EXPECT_EQ(
      std::ranges::count_if(split(clients, '\n'),
                            [](std::string_view line) { return line.find("cmd=xread ") != std::string_view::npos; }),
      1);
}

TEST(SlowWorkers, EveryCampaignSurvivesKillsAtRandomMoments) {
  std::mt19937 random(5);
  int kills = 0;
  for (int round = 0; kills < 60; ++round) {
    const TemporaryFolder folder;
    UsersRedis redis;
    OracleProcess oracle(
        {round % 2 == 0 ? "slh-dsa-sha2-128f:h=15,d=5" : "slh-dsa-sha2-128f:h=17,d=17", "--state", folder / "oracle"});
    const Words campaign = {"--redis", redis.url(), "--campaign", "faults", "--threads", "1", "--json"};
    const Words leader = Words{"forge",
                               "--oracle",
                               oracle.address(),
                               "--dir",
                               folder / "run",
                               "--attack",
                               round % 2 == 0 ? "splice" : "grind",
                               "--targets",
                               "3"} +
                         campaign;
    std::array<std::optional<Process>, 3> members;
    const auto start = [&](std::size_t member) {
      members.at(member).emplace(forsmith_command(member == 0 ? leader : Words{"worker"} + campaign));
    };
    for (std::size_t member = 0; member < members.size(); ++member) start(member);
    // Only a first connection fails at once, so the leader must have made its own before a server goes.
    const auto await_leader = [&] {
      ASSERT_TRUE(eventually([&] {
        return !members[0]->is_running() || CampaignStore({parse_redis_url(redis.url()), "faults"}).has_leader();
      }));
    };
    await_leader();
    for (int i = 0; i < 20 && members[0]->is_running(); ++i, ++kills) {
      std::this_thread::sleep_for(std::chrono::milliseconds(random() % 150));
      const std::size_t victim = 1 + random() % 4;
      if (victim < members.size()) start(victim);
      if (victim == 3) oracle.restart();
      if (victim == 4) redis.restart();
    }
    if (members[0]->is_running()) start(0);
    const JsonObject result = json_of(members[0]->wait());
    expect_forged(result, 3);
    expect_ranges_tile(redis, "faults", result.value("queries", 0U));
    EXPECT_EQ(oracle.connect().info().queries, result.value("queries", 0U));
  }
}

TEST(Workers, ThePrivateServersAreRestartedWhenKilled) {
  const TemporaryFolder folder;
  Process forge(forsmith_command({"forge", "slh-dsa-sha2-128f:h=30,d=15", "--attack", "splice", "--max-time", "1h",
                                  "--dir", folder / "run", "--threads", "1"}));
  const auto queries = [&] {
    return std::filesystem::exists(folder / "run/result.json")
               ? JsonObject::parse(folder.read("run/result.json")).value("queries", 0.0)
               : 0;
  };
  ASSERT_TRUE(eventually([&] { return queries() > 0; }));
  const std::vector<pid_t> servers = forge.children();
  if (servers.empty()) GTEST_SKIP() << "this kernel does not list a process's children";
  EXPECT_EQ(servers.size(), 2);
  for (const pid_t server : servers) ::kill(server, SIGKILL);
  for (int snapshot = 0; snapshot < 2; ++snapshot)
    EXPECT_TRUE(eventually([&, before = queries()] { return queries() > before; }));
}

TEST(SlowWorkers, ACampaignAcrossNetworkNamespacesSurvivesACutOffWorker) {
  constexpr int cannot_make_namespaces = 77;
  const TemporaryFolder folder;
  const Outcome outcome = run_program({FORSMITH_SOURCE "/tests/cli/cut-off-worker", forsmith_command({}).front()},
                                      {.folder = folder.path()});
  if (outcome.exit_code == cannot_make_namespaces) GTEST_SKIP() << "this user may not make network namespaces";
  expect_forged(json_of(outcome), 1);
  EXPECT_EQ(JsonObject::parse(folder.read("info")).at("queries"), json_of(outcome).at("queries"));
}

}  // namespace
}  // namespace forsmith::testing
