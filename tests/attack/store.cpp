#include "attack/campaign/store/store.hpp"

#include <gtest/gtest.h>

#include "attack/core/query_messages.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

TEST(RedisUrl, EveryFormIsReadAndNoPasswordIsShown) {
  for (const auto& [url, shown, password] :
       {std::tuple{"redis://host", "redis://host:6379", ""},
        {" REDIS://ann:p%40ss:w@rd@host:7/3 ", "redis://ann:@host:7/3", "p@ss:w@rd"},
        {"redis://:secret@[::1]", "redis://[::1]:6379", "secret"},
        {"redis://secret@host/", "redis://host:6379", "secret"},
        {"host:7000", "redis://host:7000", ""},
        {"unix:///run/a@b/redis.sock?db=2", "unix:///run/a@b/redis.sock?db=2", ""},
        {"unix://:secret@/run/redis.sock", "unix:///run/redis.sock", "secret"}}) {
    EXPECT_EQ(parse_redis_url(url).text(), shown);
    EXPECT_EQ(parse_redis_url(url).password, password);
    EXPECT_EQ(parse_redis_url(shown).text(), shown);
  }
  for (const char* const url : {"rediss://:secret@host", "http://:secret@host", "redis://:secret@host:99999",
                                "redis://ann:secret", "redis://host?password=secret"}) {
    EXPECT_THAT([&] { static_cast<void>(parse_redis_url(url)); },
                ::testing::ThrowsMessage<InputError>(::testing::Not(::testing::HasSubstr("secret"))));
  }
}

TEST(QueryMessages, MoveToANewLabelAndKnowTheirOwn) {
  const QueryMessages messages(to_bytes("L"));
  EXPECT_EQ(to_hex(messages[258]), "4c0000000102");
  EXPECT_EQ(to_hex(messages[(std::uint64_t{3} << 40U) + 1]), "4c00030000000001");
  for (const std::uint64_t number : {std::uint64_t{0}, (std::uint64_t{1} << 40U) - 1, std::uint64_t{1} << 40U}) {
    EXPECT_EQ(messages.first_among(std::vector{to_bytes(""), to_bytes("Lx"), to_bytes("Mabcde"), messages[number]}),
              number);
  }
  EXPECT_EQ(QueryMessages::label_avoiding(std::vector<Bytes>{to_bytes("hello")}, 1e9), Bytes());
  EXPECT_EQ(QueryMessages::label_avoiding(std::vector{to_bytes("hello"), to_bytes("qhello")}, 1e12), to_bytes("qq"));
}

TEST(CampaignStore, AJobIsHandedOutOnceAndCommittedOnce) {
  const UsersRedis redis;
  CampaignStore store({parse_redis_url(redis.url()), "a name with {braces}, 'quotes' and %s"});
  store.define("text", "revision");
  EXPECT_EQ(store.claim("one", "revision", 4, 4).kind, Claim::Kind::leaderless);
  ASSERT_EQ(store.lead("one").count(), 0);
  EXPECT_GT(store.lead("two").count(), 0);
  EXPECT_EQ(store.claim("one", "older", 4, 4).kind, Claim::Kind::outdated);

  // Past what Lua prints exactly by default.
  constexpr std::uint64_t large = 1'000'000'000'000'001;
  store.publish(Order{Phase::query, large + 3, large});
  const Job first = store.claim("one", "revision", 2 * large, 4).job;
  const Job second = store.claim("two", "revision", 10, 4).job;
  EXPECT_EQ(std::tuple(first.range.count, second.range.first, second.range.count), std::tuple(large, large, 3));
  EXPECT_EQ(store.claim("one", "revision", 4, 4).kind, Claim::Kind::idle);

  store.leave("two");
  const Claim taken = store.claim("one", "revision", 4, 4);
  EXPECT_EQ(std::pair(taken.kind, taken.job.id), std::pair(Claim::Kind::reclaimed, second.id));
  EXPECT_TRUE(store.commit({.job = second, .data = {0, 13, 10, 255}}));
  EXPECT_FALSE(store.commit({.job = second}));
  std::string position;
  const std::vector<Record> records = store.read(position, {});
  ASSERT_EQ(records.size(), 1);
  EXPECT_EQ(records[0].data, (Bytes{0, 13, 10, 255}));
}

}  // namespace
}  // namespace forsmith::testing
