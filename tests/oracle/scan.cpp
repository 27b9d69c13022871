// SCAN, from the request to whole campaigns against oracles that lack it or cheat at it.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <atomic>
#include <set>

#include "attack/campaign/forge.hpp"
#include "oracle/sources.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

TEST(InstanceSet, HoldsExactlyWhatItsIntervalsName) {
  EXPECT_TRUE(rc::check([](std::uint16_t start, const std::vector<std::pair<std::uint16_t, std::uint8_t>>& more) {
    std::vector<InstanceSet::Interval> intervals = {{start, start}};
    std::set<std::uint64_t> members = {start};
    for (const auto& [first, length] : more) {
      intervals.push_back({first, std::uint64_t{first} + length});
      for (std::uint64_t member = first; member <= intervals.back().last; ++member) members.insert(member);
    }
    const InstanceSet set = oracle::decode_instances(oracle::encode_instances(InstanceSet(intervals)));
    RC_ASSERT(set.share(17) * 0x1p17 == static_cast<double>(members.size()));
    for (const auto& [first, last] : intervals) {
      for (const std::uint64_t probe : {first - 1, first, last, last + 1, first + 4096})
        RC_ASSERT(set.contains(probe) == members.contains(probe));
    }
  }));
}

TEST(OracleScan, GivesExactlyTheWantedPrefixesAndCountsEveryMessage) {
  for (const char* const spec : {"slh-dsa-shake-128f:h=6,d=3,k=6,a=3", "sphincs+-sha2-128f:h=6,d=3,k=6,a=3,z=2"}) {
    const OracleProcess server({spec});
    oracle::Client client = server.connect();
    const auto scheme = make_scheme(spec);
    const auto key = make_few_time_key(*scheme, client.info().public_key);
    const InstanceSet wanted({{3, 5}, {63, 63}});
    const oracle::ScanRequest request{{as_bytes("label"), 250, 3000}, key->shape().prefix_bytes, &wanted};
    const Bytes reply = client.scan(request);
    EXPECT_EQ(client.info().queries, 3000);

    Bytes expected;
    Selections one;
    client.prefixes(request.messages, request.bytes, [&](const NumberedMessages& part, Rows prefixes) {
      for (std::size_t i = 0; i < part.count; ++i) {
        key->observe_one(part[i], {}, {prefixes[i], prefixes.bytes}, one);
        if (!wanted.contains(one.instances[0])) continue;
        append_big_endian(expected, part.first + i, NumberedMessages::number_bytes);
        append(expected, {prefixes[i], prefixes.bytes});
      }
    });
    EXPECT_FALSE(expected.empty());
    EXPECT_TRUE(same_bytes(reply, expected)) << spec;
    EXPECT_EQ(client.info().queries, 3000);
  }
}

TEST(OracleScan, ARefusedRequestCostsNothing) {
  const std::string spec = "slh-dsa-shake-128f:h=6,d=3,k=6,a=3";
  const OracleProcess server({spec, "--budget", "10"});
  const std::string interval = "aaaaaaaabbbbbbbb";
  for (const auto& [request, cause] : {std::pair{Words{"SCAN", "", "0", "1", "16"}, "usage"},
                                       {{"SCAN", "", "0", "1", "16", ""}, "no instance"},
                                       {{"SCAN", "", "0", "1", "16", "short"}, "intervals of 16 bytes"},
                                       {{"SCAN", "", "0", "1", "16", "bbbbbbbbaaaaaaaa"}, "ends before"},
                                       {{"SCAN", "", "0", "1", "15", interval}, "to fix the instance"},
                                       {{"SCAN", "", "0", "9999999", "16", interval}, "fit in one scan"},
                                       {{"SCAN", "", "0", "11", "16", interval}, "BUDGET"}}) {
    EXPECT_THAT(server.ask(request), ::testing::HasSubstr(cause));
  }
  EXPECT_EQ(server.connect().info().queries, 0);

  const OracleProcess hedged({spec, "--hedged"});
  EXPECT_FALSE(hedged.connect().info().scan);
  EXPECT_THAT(hedged.ask({"SCAN", "", "0", "1", "16", interval}), ::testing::StartsWith("HEDGED"));
}

enum class ScanConduct : std::uint8_t { honest, lacks_scan, lacks_both, withholds, misplaces, repeats_a_hit };

/// A real oracle, seen through a server that may lack requests or change its replies.
class ScannedSource final : public oracle::Source {
 public:
  ScannedSource(std::unique_ptr<oracle::Source> real, ScanConduct conduct, std::atomic<std::uint64_t>& scanned)
      : real_(std::move(real)), conduct_(conduct), scanned_(&scanned) {}

  [[nodiscard]] std::string name() const override { return "the server"; }
  [[nodiscard]] oracle::Info info() override { return real_->info(); }
  [[nodiscard]] oracle::Capabilities capabilities() override { return real_->capabilities(); }
  [[nodiscard]] Bytes sign(ByteView message) override { return real_->sign(message); }
  [[nodiscard]] oracle::Verdict judge(ByteView message, ByteView signature) override {
    return real_->judge(message, signature);
  }
  void prefixes(const NumberedMessages& messages, std::size_t bytes, const PrefixSink& sink) override {
    if (conduct_ == ScanConduct::lacks_both) throw oracle::UnknownRequest("no PREFIXES");
    real_->prefixes(messages, bytes, sink);
  }
  [[nodiscard]] Bytes scan(const oracle::ScanRequest& request) override {
    if (conduct_ == ScanConduct::lacks_scan || conduct_ == ScanConduct::lacks_both) return Source::scan(request);
    *scanned_ += request.messages.count;
    Bytes reply = real_->scan(request);
    if (reply.empty() || conduct_ == ScanConduct::withholds) return {};
    if (conduct_ == ScanConduct::misplaces) reply.back() ^= 1U;
    if (conduct_ == ScanConduct::repeats_a_hit) append(reply, to_bytes(ByteView(reply).last(request.row_bytes())));
    return reply;
  }

 private:
  std::unique_ptr<oracle::Source> real_;
  ScanConduct conduct_;
  std::atomic<std::uint64_t>* scanned_;
};

class CampaignScan : public ::testing::Test {
 protected:
  CampaignResult forge_against(ScanConduct conduct, const char* spec, const char* attack, const Limits& limits = {}) {
    const TemporaryFolder folder;
    const auto scheme = make_scheme(spec);
    const oracle::State state(*scheme, {.secret_key = oracle::campaign_key(*scheme, {})});
    scanned = 0;
    const oracle::OpenSource source = [&](const std::stop_token& stop) {
      return std::make_unique<ScannedSource>(oracle::local_source(state)(stop), conduct, scanned);
    };
    return forge({.attack = attack, .folder = folder / "run", .seed = Bytes{1}, .limits = limits, .sources = {source}});
  }

  static constexpr const char* tiny = "slh-dsa-sha2-128f:n=8,h=6,d=6,k=4,a=3,w=4";
  std::atomic<std::uint64_t> scanned = 0;
};

TEST_F(CampaignScan, EveryRequestGivesSpliceTheSameForgery) {
  const CampaignResult scanning = forge_against(ScanConduct::honest, tiny, "splice");
  ASSERT_EQ(scanning.status, Status::forged);
  EXPECT_GT(scanned, scanning.queries / 2);
  for (const ScanConduct conduct : {ScanConduct::lacks_scan, ScanConduct::lacks_both}) {
    const CampaignResult other = forge_against(conduct, tiny, "splice");
    EXPECT_EQ(other.queries_needed, scanning.queries_needed);
    EXPECT_EQ(other.forgeries.at(0).signature, scanning.forgeries.at(0).signature);
  }
}

TEST_F(CampaignScan, GrindRecordsTheSameCollisionsWithAndWithoutIt) {
  const char* const tall = "slh-dsa-sha2-128f:h=28,d=14";
  const Limits sample{.max_queries = 200'000, .max_seconds = 60};
  const CampaignResult scanning = forge_against(ScanConduct::honest, tall, "grind", sample);
  EXPECT_GT(scanned, 190'000);
  EXPECT_GT(scanning.collisions, 0);
  EXPECT_EQ(forge_against(ScanConduct::lacks_scan, tall, "grind", sample).collisions, scanning.collisions);
}

TEST_F(CampaignScan, WithheldHitsAreNoticedAndFalseOnesBlamed) {
  EXPECT_EQ(forge_against(ScanConduct::withholds, tiny, "splice", {.max_queries = 10'000'000}).status, Status::forged);
  for (const auto& [conduct, fault] : {std::pair{ScanConduct::misplaces, "lands on no wanted instance"},
                                       {ScanConduct::repeats_a_hit, "out of order"}}) {
    const ScanConduct cheating = conduct;
    EXPECT_THAT([&] { forge_against(cheating, tiny, "splice"); },
                ::testing::ThrowsMessage<EnvironmentError>(::testing::HasSubstr(fault)));
  }
}

}  // namespace
}  // namespace forsmith::testing
