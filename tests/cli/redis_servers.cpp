// Campaigns on real Redis servers that fail over, form a Cluster, restrict their users or differ in version.

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>
#include <cstdlib>
#include <deque>
#include <thread>

#include "attack/campaign/reconnect.hpp"
#include "attack/campaign/servers/private_redis.hpp"
#include "attack/campaign/store/store.hpp"
#include "attack/campaign/store/suitability.hpp"
#include "support/text.hpp"
#include "support/unresponsive.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

const std::string quick_set = "slh-dsa-sha2-128f:h=4,k=8,a=4";

/// A loopback port that stays reserved for a server of this test: the kernel gives no one else a port that is bound,
/// and Redis can bind it too, since both set SO_REUSEADDR and this socket never listens.
class ReservedPort {
 public:
  ReservedPort() {
    constexpr int on = 1;
    ::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    EXPECT_EQ(::bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
    number = std::to_string(ntohs(address.sin_port));
  }

  std::string number;

 private:
  FileDescriptor socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

/// A `redis-server` on loopback.
struct RedisNode {
  explicit RedisNode(const Words& settings = {})
      : process(Words{"redis-server", "--bind", "127.0.0.1", "--port", port.number, "--dir", folder.path(), "--save",
                      "", "--cluster-port", bus_port.number, "--repl-diskless-sync-delay", "0"} +
                settings) {
    process.wait_for_line("eady to accept connections");
  }

  [[nodiscard]] std::string host() const { return "127.0.0.1:" + port.number; }
  RedisReply run(const RedisConnection::Arguments& command) const {
    return RedisConnection(parse_redis_url(host())).run(command);
  }
  [[nodiscard]] bool reports(const RedisConnection::Arguments& command, std::string_view text) const {
    return eventually([&] { return run(command).text().find(text) != std::string_view::npos; });
  }
  void replicate(const RedisNode& primary) const {
    run({"REPLICAOF", "127.0.0.1", primary.port.number});
    EXPECT_TRUE(reports({"INFO", "replication"}, "master_link_status:up"));
  }

  TemporaryFolder folder;
  ReservedPort port;
  ReservedPort bus_port;
  Process process;
};

/// A leader and a worker on a campaign that cannot end while its oracle is held still.
class HeldCampaign {
 public:
  explicit HeldCampaign(const std::string& url)
      : address_{parse_redis_url(url), "held"},
        common_{"--redis", url, "--campaign", "held", "--threads", "1", "--json"},
        leader_(forsmith_command(Words{"forge", "--oracle", oracle_.address(), "--dir", folder_ / "run", "--attack",
                                       "splice", "--seed", "01"} +
                                 common_)) {
    hold_after_a_record();
    worker_.emplace(forsmith_command(Words{"worker"} + common_));
    EXPECT_TRUE(eventually([&] { return CampaignStore(address_).members() == 2; }));
  }

  /// Lets the campaign commit at least one more record, in steps far too short for it to finish.
  void hold_after_a_record() {
    const std::size_t before = records();
    EXPECT_TRUE(eventually([&] {
      oracle_.process().signal(SIGCONT);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      oracle_.process().signal(SIGSTOP);
      return records() > before || !leader_.is_running();
    }));
    EXPECT_TRUE(leader_.is_running()) << leader_.err();
  }

  void expect_forgery() {
    EXPECT_TRUE(worker_->is_running()) << worker_->err();
    oracle_.process().signal(SIGCONT);
    expect_forged(json_of(leader_.wait()), 1);
    EXPECT_TRUE(succeeds(worker_->wait()));
  }

  [[nodiscard]] Process& leader() { return leader_; }
  [[nodiscard]] Process& worker() { return *worker_; }

 private:
  [[nodiscard]] std::size_t records() const {
    return RedisConnection(address_.redis).run({"XLEN", campaign_key_prefix("held") + "records"}).number();
  }

  TemporaryFolder folder_;
  OracleProcess oracle_{{"slh-dsa-sha2-128f:h=14,d=7", "--campaign-seed", "01", "--threads", "1"}};
  CampaignAddress address_;
  Words common_;
  Process leader_;
  std::optional<Process> worker_;
};

Outcome forge_quickly_on(const std::string& url, const std::string& name) {
  const TemporaryFolder folder;
  return run_forsmith({"forge", quick_set, "--dir", folder / "run", "--redis", url, "--campaign", name, "--json"});
}

/// The first number after `name` in a reply to INFO, or 0.
std::uint64_t counter_in(std::string_view info, std::string_view name) {
  const std::size_t digits = info.find_first_of("0123456789", info.find(name));
  return digits == std::string_view::npos ? 0 : std::stoull(std::string(info.substr(digits, 20)));
}

/// Defines a campaign with one job, and claims that job.
Job claim_a_job(CampaignStore& store, std::uint64_t size) {
  store.define("text", "revision");
  EXPECT_EQ(store.lead("one").count(), 0);
  store.publish(Order{Phase::query, 1000, 1000});
  return store.claim("one", "revision", size, size).job;
}

TEST(RedisUrl, UsersSocketsAndListsOfServersAreReadBack) {
  EXPECT_EQ(parse_redis_url("unix:///run/my%20redis%3F.sock").socket, "/run/my redis?.sock");
  EXPECT_EQ(parse_redis_url("redis://a, b:7,[::1]/2").text(), "redis://a:6379,b:7,[::1]:6379/2");
  EXPECT_THAT([] { static_cast<void>(parse_redis_url("redis://a,,b")); }, refuses("needs a host"));
  for (const char* const user : {"a:b", "a@b/c", "100%41", "a b?db=1"}) {
    for (const char* const socket : {"", "/run/a@b/%41?db=1", "a@b"}) {
      const RedisAddress read = parse_redis_url(RedisAddress{{"host", 1}, socket, 3, user}.text());
      EXPECT_EQ(std::tuple(read.user, read.socket.string(), read.database), std::tuple(user, socket, 3U));
    }
  }
  // As a folder of format 1 stored it.
  const TemporaryFolder folder;
  const std::string unescaped = folder.write("a%41", "");
  EXPECT_EQ(parse_redis_url("unix://" + unescaped).socket, unescaped);
}

TEST(RedisUsers, TheDocumentedAclIsEnoughAndRefusalsAreInTheServersWords) {
  const UsersRedis redis;
  const std::string page = read_text_file(FORSMITH_SOURCE "/docs/redis.md", 1U << 20U);
  const std::size_t start = page.find("ACL SETUSER");
  ASSERT_NE(start, std::string::npos);
  redis.connect().run(split(std::string_view(page).substr(start, page.find('\n', start) - start), ' '));
  const std::string url = redis.url("forsmith:PASSWORD@") + "?db=1";
  const Outcome outcome = forge_quickly_on(url, "limited");
  expect_forged(json_of(outcome), 1);
  EXPECT_THAT(outcome.err, ::testing::Not(::testing::HasSubstr("INFO")));
  EXPECT_TRUE(delete_campaign({parse_redis_url(url), "limited"}));
  EXPECT_EQ(redis.connect().run({"ACL", "LOG"}).size(), 0);
  EXPECT_FALSE(RedisConnection(parse_redis_url(url)).try_run({"FLUSHALL"}));

  EXPECT_TRUE(fails_with(forge_quickly_on(redis.url("forsmith:wrong@"), "limited"), 3, "WRONGPASS"));
  EXPECT_TRUE(fails_with(forge_quickly_on(redis.url(":needless@"), "limited"), 3, "without any password configured"));
  redis.connect().run({"ACL", "SETUSER", "forsmith", "-eval"});
  EXPECT_TRUE(fails_with(forge_quickly_on(url, "limited"), 3, "NOPERM"));
}

TEST(RedisUsers, OneWithAnEncodedNameAndNoPasswordLogsInAndResumes) {
  const UsersRedis redis;
  const TemporaryFolder folder;
  redis.connect().run({"ACL", "SETUSER", "a:b@c", "on", "nopass", "~*", "+@all"});
  redis.connect().run({"ACL", "SETUSER", "default", "off"});
  const Words forge = {"forge", quick_set, "--dir", folder / "run", "--json"};
  EXPECT_EQ(run_forsmith(forge + Words{"--redis", redis.url("a%3Ab%40c:@"), "--max-time", "0s"}).exit_code, 1);
  expect_forged(json_of(run_forsmith(forge)), 1);
}

TEST(RedisMemory, ACampaignThatCannotFitIsRefusedAndAnotherCanBeDeleted) {
  const UsersRedis redis;
  const CampaignAddress address{parse_redis_url(redis.url()), "old"};
  redis.connect().run({"SET", "mine", "untouched"});
  expect_forged(json_of(forge_quickly_on(redis.url(), "old")), 1);
  check_redis_room(address, 1e15);
  redis.connect().run({"CONFIG", "SET", "maxmemory", "100mb"});
  check_redis_room(address, 50e6);
  EXPECT_THAT([&] { check_redis_room(address, 200e6); }, refuses("maxmemory of 100 MiB"));

  redis.connect().run({"CONFIG", "SET", "maxmemory", "1"});
  EXPECT_TRUE(delete_campaign(address));
  EXPECT_FALSE(delete_campaign(address));
  EXPECT_EQ(redis.connect().run({"DBSIZE"}).number(), 1);
}

TEST(SlowRedisMemory, ACampaignWithALivingLeaderIsNotDeleted) {
  const UsersRedis redis;
  const CampaignAddress address{parse_redis_url(redis.url()), "led"};
  CampaignStore(address).define("text", "revision");
  redis.connect().run({"SET", campaign_key_prefix("led") + "leader", "one"});
  EXPECT_THAT([&] { delete_campaign(address); }, refuses("stop it first"));
  EXPECT_EQ(CampaignStore(address).definition(), "text");
}

TEST(RedisFailover, EveryRefusalThatPassesIsWorthWaitingFor) {
  const UsersRedis redis;
  for (const char* const error : {"READONLY x", "NOREPLICAS x", "MASTERDOWN x", "TRYAGAIN x", "CLUSTERDOWN x",
                                  "UNBLOCKED x", "LOADING x", "ERR max number of clients reached"}) {
    EXPECT_THROW(redis.connect().run({"EVAL", "return {err = ARGV[1]}", "0", error}), Disconnected) << error;
  }
  EXPECT_FALSE(redis.connect().try_run({"EVAL", "return {err = 'WRONGTYPE x'}", "0"}));
}

TEST(SlowRedisFailover, ACampaignWaitsWhileRedisRefusesWritesOrClients) {
  const UsersRedis redis;
  const ReservedPort nobody;
  HeldCampaign campaign(redis.url());
  RedisConnection admin = redis.connect();
  using Command = RedisConnection::Arguments;
  for (const auto& [begin, end, sign] :
       {std::tuple{Command{"REPLICAOF", "127.0.0.1", nobody.number}, Command{"REPLICAOF", "NO", "ONE"},
                   "total_error_replies"},
        {Command{"CONFIG", "SET", "min-replicas-to-write", "1"}, Command{"CONFIG", "SET", "min-replicas-to-write", "0"},
         "total_error_replies"},
        {Command{"CONFIG", "SET", "maxclients", "1"}, Command{"CONFIG", "SET", "maxclients", "99"},
         "rejected_connections"}}) {
    admin.run({"CONFIG", "RESETSTAT"});
    admin.run(begin);
    admin.run({"CLIENT", "KILL", "TYPE", "normal"});
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    EXPECT_TRUE(eventually([&, name = sign] { return counter_in(admin.run({"INFO", "all"}).text(), name) >= 4; }));
    admin.run(end);
    campaign.hold_after_a_record();
  }
  campaign.expect_forgery();
}

TEST(SlowRedisFailover, ACampaignSurvivesAPlannedFailoverAndThenACrashThatLosesWrites) {
  RedisNode first;
  RedisNode second;
  second.replicate(first);
  HeldCampaign campaign("redis://" + first.host() + "," + second.host());

  first.run({"FAILOVER"});
  ASSERT_TRUE(second.reports({"INFO", "replication"}, "role:master"));
  ASSERT_TRUE(first.reports({"INFO", "replication"}, "master_link_status:up"));
  campaign.hold_after_a_record();

  // The replica falls behind, and is promoted after the primary has died.
  const ReservedPort nobody;
  first.run({"REPLICAOF", "127.0.0.1", nobody.number});
  campaign.hold_after_a_record();
  const std::string records = campaign_key_prefix("held") + "records";
  EXPECT_LT(first.run({"XLEN", records}).number(), second.run({"XLEN", records}).number());
  second.process.signal(SIGKILL);
  first.run({"REPLICAOF", "NO", "ONE"});
  campaign.expect_forgery();
}

TEST(RedisFailover, WorkFromBeforeLostWritesIsNotMixedWithWorkAfter) {
  const UsersRedis redis;
  const CampaignAddress address{parse_redis_url(redis.url()), "rolled back"};
  CampaignStore store(address);
  const Job lost = claim_a_job(store, 5);
  ASSERT_TRUE(store.commit({.job = lost}));
  std::string position;
  ASSERT_EQ(store.read(position, {}).size(), 1);

  store.erase();
  const Job again = claim_a_job(store, 7);
  ASSERT_EQ(again.id, lost.id);
  EXPECT_FALSE(store.commit({.job = lost}));
  EXPECT_THROW(static_cast<void>(CampaignStore(address).read(position, {})), Disconnected);
  EXPECT_TRUE(store.commit({.job = again}));
}

TEST(SlowRedisTimeout, AJobThatOutlastsItIsCommitted) {
  const UsersRedis redis(Words{"--timeout", "1"});
  CampaignStore store({parse_redis_url(redis.url()), "slow"});
  const Job job = claim_a_job(store, 5);
  ASSERT_TRUE(eventually(
      [&] { return redis.connect().run({"INFO"}).text().find("connected_clients:1\r") != std::string_view::npos; }));
  EXPECT_TRUE(store.commit({.job = job}));
}

TEST(SlowRedisCluster, CampaignsRunOnEachOfThreeNodesAndFollowAMovedSlot) {
  std::deque<RedisNode> nodes;
  for (int i = 0; i < 3; ++i) {
    const RedisNode& node = nodes.emplace_back(Words{"--cluster-enabled", "yes"});
    node.run({"CLUSTER", "ADDSLOTSRANGE", std::to_string(16384 * i / 3), std::to_string(16384 * (i + 1) / 3 - 1)});
    node.run({"CLUSTER", "SET-CONFIG-EPOCH", std::to_string(i + 1)});
    if (i > 0) node.run({"CLUSTER", "MEET", "127.0.0.1", nodes[0].port.number, nodes[0].bus_port.number});
  }
  for (const RedisNode& node : nodes) ASSERT_TRUE(node.reports({"CLUSTER", "INFO"}, "cluster_state:ok"));
  const std::string url = "redis://" + nodes[0].host();

  // The slots of these names are 3300, 7365 and 15495.
  for (const char* const name : {"b", "c", "a"}) expect_forged(json_of(forge_quickly_on(url, name)), 1);
  for (const RedisNode& node : nodes) EXPECT_GT(node.run({"DBSIZE"}).number(), 0);
  for (const char* const name : {"b", "c", "a"}) EXPECT_TRUE(delete_campaign({parse_redis_url(url), name}));
  EXPECT_THAT(forge_quickly_on(url, "}").err, ::testing::HasSubstr("closing brace"));

  HeldCampaign campaign(url);
  const std::uint64_t number = nodes[0].run({"CLUSTER", "KEYSLOT", "held"}).number();
  const std::string slot = std::to_string(number);
  const RedisNode& from = nodes[number * 3 / 16384];
  const RedisNode& to = nodes[(number * 3 / 16384 + 1) % 3];
  const std::string from_id(from.run({"CLUSTER", "MYID"}).text());
  const std::string to_id(to.run({"CLUSTER", "MYID"}).text());
  to.run({"CLUSTER", "SETSLOT", slot, "IMPORTING", from_id});
  from.run({"CLUSTER", "SETSLOT", slot, "MIGRATING", to_id});
  const RedisReply keys = from.run({"CLUSTER", "GETKEYSINSLOT", slot, "99"});
  RedisConnection::Arguments migrate = {"MIGRATE", "127.0.0.1", to.port.number, "", "0", "60000", "KEYS"};
  for (std::size_t i = 0; i < keys.size(); ++i) migrate.push_back(keys[i].text());
  from.run(migrate);
  for (const RedisNode* const node : {&to, &from}) node->run({"CLUSTER", "SETSLOT", slot, "NODE", to_id});
  campaign.expect_forgery();
  EXPECT_EQ(from.run({"DBSIZE"}).number(), 0);
}

TEST(SlowRedisSilence, AStoppedServerIsGivenUpOnceThePatienceIsSpent) {
  const RedisNode node;
  const RedisAddress address = parse_redis_url(node.host());
  node.process.signal(SIGSTOP);
  int sessions = 0;
  const auto session = [&] {
    ++sessions;
    RedisConnection(address).run({"PING"});
  };
  // The first wait alone outlasts this patience.
  EXPECT_THROW(ride_out_restarts({.patience = std::chrono::seconds(5)}, {}, session), Unresponsive);
  EXPECT_EQ(sessions, 1);
}

TEST(SlowRedisSilence, CtrlCEndsALeaderAndAWorkerThatWaitForAStoppedServer) {
  const RedisNode node;
  HeldCampaign campaign("redis://" + node.host());
  node.process.signal(SIGSTOP);
  for (Process* const process : {&campaign.leader(), &campaign.worker()}) process->signal(SIGINT);
  // This is many times what it takes, and less than one wait for Redis that is not cut short.
  EXPECT_TRUE(eventually([&] { return !campaign.leader().is_running() && !campaign.worker().is_running(); },
                         std::chrono::seconds(9)));
  EXPECT_EQ(campaign.leader().wait().exit_code, 130);
  EXPECT_EQ(campaign.worker().wait().exit_code, 130);
}

TEST(PrivateRedisServer, KeepsItsDataBehindASymbolicLink) {
  const TemporaryFolder folder;
  const TemporaryFolder elsewhere;
  std::filesystem::create_directory_symlink(elsewhere.path(), folder / "redis");
  for (const std::uint64_t starts : {1U, 2U}) {
    const PrivateRedis redis(folder.path(), PrivateRedis::Storage::durable);
    EXPECT_EQ(RedisConnection(parse_redis_url("unix://" + folder / "redis.sock")).run({"INCR", "n"}).number(), starts);
  }
  EXPECT_TRUE(std::filesystem::exists(elsewhere / "lock"));
}

TEST(PrivateRedisServer, AFailureStartsWithItsCause) {
  const TemporaryFolder folder;
  make_folder(folder / "redis");
  folder.write("redis/appendonly.aof", "*1\r\nnonsense\r\n");
  EXPECT_THAT([&] { PrivateRedis(folder.path(), PrivateRedis::Storage::durable); },
              ::testing::ThrowsMessage<EnvironmentError>(::testing::HasSubstr("stopped: Bad file format")));
}

TEST(SlowPrivateRedisServer, AFullDiskIsCalledThat) {
  const TemporaryFolder folder;
  const Outcome full =
      run_program(under_ulimit("-f 100", forsmith_command({"forge", "slh-dsa-sha2-128f:h=4,d=2", "--attack", "splice",
                                                           "--targets", "40", "--dir", folder / "run"})));
  EXPECT_THAT(full.err, ::testing::HasSubstr("stopped: the disk is full"));
}

/// Runs `forge` on one folder, each time with another program as `redis-server`.
class SlowRedisVersions : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const char* const variable : {"FORSMITH_REDIS_6", "FORSMITH_REDIS_8", "FORSMITH_VALKEY"}) {
      if (std::getenv(variable) == nullptr) GTEST_SKIP() << variable << " names no program";
    }
  }

  /// An empty `variable` stands for the `redis-server` on PATH. The locale is one that is not installed.
  [[nodiscard]] Outcome forge_under(const std::string& variable, const Words& arguments) const {
    const TemporaryFolder programs;
    if (!variable.empty()) std::filesystem::create_symlink(std::getenv(variable.c_str()), programs / "redis-server");
    return run_forsmith(Words{"forge", "--dir", folder / "run", "--json", "--threads", "1"} + arguments,
                        {.environment = {"PATH=" + programs.path().string() + ":" + std::getenv("PATH"),
                                         "LANG=xx_XX.UTF-8", "LC_ALL=xx_XX.UTF-8"}});
  }

  /// With no time and no room for a query, all that a run counts was read from the stored log.
  [[nodiscard]] int queries_read_under(const std::string& variable) const {
    return json_of(forge_under(variable, {"--max-queries", "1", "--max-time", "0s"}), 1).value("queries", -1);
  }

  TemporaryFolder folder;
  const Words campaign = {"slh-dsa-sha2-128f:h=8,d=4", "--attack", "splice", "--seed", "01"};
};

TEST_F(SlowRedisVersions, ACampaignResumesUnderEachInTurn) {
  for (const Words& order : {Words{"FORSMITH_REDIS_8", "FORSMITH_VALKEY", "", "FORSMITH_REDIS_8"},
                             Words{"FORSMITH_VALKEY", "FORSMITH_REDIS_8", "", "FORSMITH_VALKEY"},
                             Words{"FORSMITH_REDIS_6", "", "FORSMITH_VALKEY", "FORSMITH_REDIS_8"}}) {
    std::filesystem::remove_all(folder / "run");
    int queries = 0;
    for (const std::string& server : order) {
      SCOPED_TRACE(server);
      if (queries > 0) {
        EXPECT_EQ(queries_read_under(server), queries);
      }
      queries += 50;
      EXPECT_EQ(
          json_of(forge_under(server, campaign + Words{"--max-queries", std::to_string(queries)}), 1).at("queries"),
          queries);
    }
    expect_forged(json_of(forge_under("", campaign)), 1);
  }
}

TEST_F(SlowRedisVersions, ALogThatStartsWithAnotherVersionsSnapshotIsRead) {
  ASSERT_EQ(forge_under("", campaign + Words{"--max-queries", "50"}).exit_code, 1);
  // Forsmith used to leave snapshots on, so the log began as that of any new server does.
  for (const char* const variable : {"FORSMITH_REDIS_8", "FORSMITH_VALKEY"}) {
    const TemporaryFolder fresh;
    Process server({std::getenv(variable), "--port", "0", "--unixsocket", fresh / "socket", "--dir", fresh.path(),
                    "--appendonly", "yes"});
    server.wait_for_line("eady to accept connections");
    for (const char* const file : {"appendonly.aof.1.base.rdb", "appendonly.aof.manifest"}) {
      std::filesystem::copy(fresh.path() / "appendonlydir" / file, folder.path() / "run/redis/appendonlydir" / file,
                            std::filesystem::copy_options::overwrite_existing);
    }
    EXPECT_EQ(queries_read_under(""), 50) << variable;
  }
}

TEST_F(SlowRedisVersions, RedisSixRefusesANewerLogAndChangesNothing) {
  ASSERT_EQ(forge_under("FORSMITH_REDIS_8", campaign + Words{"--max-queries", "50"}).exit_code, 1);
  EXPECT_TRUE(fails_with(forge_under("FORSMITH_REDIS_6", campaign), 3, "written by Redis 7 or later"));
  EXPECT_EQ(queries_read_under("FORSMITH_REDIS_8"), 50);
}

}  // namespace
}  // namespace forsmith::testing
