// The attacks on flawed signers, against oracles and from captures, through the library.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "attack/campaign/forge.hpp"
#include "attack/capture/capture.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"
#include "tests/attack/planted_capture.hpp"
#include "tests/attack/valid_forgeries.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

class FlawAttacks : public ::testing::Test {
 protected:
  /// A new campaign whose private oracle runs in this process.
  ForgeRequest request(std::size_t targets = 1) {
    const std::string name = std::to_string(++campaigns_);
    return {.targets = made_up_targets(targets),
            .folder = folder_ / name,
            .redis = parse_redis_url(redis_.url()),
            .campaign = name,
            .seed = Bytes{campaigns_},
            .program = ""};
  }
  ForgeRequest against(const std::string& spec, const char* flaw, std::size_t targets = 1) {
    ForgeRequest made = request(targets);
    made.scheme = spec;
    if (flaw != nullptr) made.flaw = parse_flaw(flaw);
    return made;
  }
  static CampaignResult expect_forgeries(const ForgeRequest& request, std::string_view attack) {
    CampaignResult result = forge(request);
    EXPECT_EQ(result.attack, attack);
    expect_valid_forgeries(result, result.scheme, request.targets.size());
    return result;
  }
  Capture read(const PlantedCapture& planted) {
    return {*make_scheme(planted.scheme->name()),
            planted.keys.public_key,
            {{folder_.write("capture.jsonl", planted.lines)}}};
  }

  /// The mean of `targets` geometric counts is within four standard deviations, half a bit, of 2^bits.
  void expect_audit_gives_the_tries(const PlantedCapture& planted, std::string_view attack) {
    constexpr std::size_t targets = 128;
    const Capture capture = read(planted);
    const CampaignResult result = expect_forgeries(capture.as_source_of(request(targets)), attack);
    EXPECT_NEAR(std::log2(static_cast<double>(result.trials_needed) / targets), capture.audit().security_bits, 0.6)
        << result.scheme;
    EXPECT_GT(capture.audit().security_bits, 5);
    EXPECT_NEAR(std::log2(result.predicted_trials / targets), capture.audit().security_bits, 0.01);
  }

 private:
  TemporaryFolder folder_;
  UsersRedis redis_{Words{}};
  std::uint8_t campaigns_ = 0;
};
using SlowFlawAttacks = FlawAttacks;

TEST_F(FlawAttacks, EachFlawIsForgedAgainstByItsAttack) {
  const std::string spec = "slh-dsa-sha2-128f:n=8,h=6,d=3,k=6,a=3";
  for (const auto& [flaw, attack] :
       {std::pair("shared-fors", "rebuild"), std::pair("faults", "graft"), std::pair("faults=0.5,verify", "graft"),
        std::pair("fresh-fors", "graft"), std::pair("public-r", "steer"), std::pair("public-r=pk-root", "steer"),
        std::pair("fixed-r", "steer")}) {
    expect_forgeries(against(spec, flaw, 3), attack);
  }
}

TEST_F(SlowFlawAttacks, TheyWorkOnCompactSetsEveryFamilyAndEdgeParameters) {
  for (const char* spec :
       {"slh-dsa-sha2-128f:n=8,h=6,d=3,k=6,a=3,sum=120", "slh-dsa-shake-128f:n=8,h=6,d=3,k=6,a=3,z=4",
        "sphincs+-sha2-128f-robust:n=8,h=4,d=2,k=5,a=3,w=8,sum=74,z=9", "sphincs+-haraka-128f:h=4,d=2,k=5,a=3",
        "sphincs+-ascon-128f-robust:n=8,h=4,d=2,k=5,a=3", "slh-dsa-sha2-192f:h=4,d=4,k=1,a=6",
        "slh-dsa-sha2-128f:n=5,h=3,d=3,k=9,a=1,w=8"}) {
    expect_forgeries(against(spec, "shared-fors", 2), "rebuild");
    expect_forgeries(against(spec, "faults=0.5", 2), "graft");
    expect_forgeries(against(spec, "fresh-fors", 2), "graft");
    expect_forgeries(against(spec, "public-r", 2), "steer");
  }
  expect_forgeries(against("slh-dsa-sha2-128f:n=8,h=4,d=2,k=5,a=3,z=3", "fixed-r"), "steer");
}

TEST_F(FlawAttacks, WotsReuseWorksWithForsC) {
  for (const char* patch : {"pk-index", "extra-tree"}) {
    ForgeRequest patched =
        against(fmt::format("slh-dsa-sha2-128f:n=8,h=2,d=2,k=6,a=3,z=4,mitigation={}", patch), nullptr, 2);
    patched.attack = "wots-reuse";
    expect_forgeries(patched, "wots-reuse");
  }
}

TEST_F(FlawAttacks, ASoundSignerAndOneThatSignsTwiceResist) {
  const auto outcome = [&](const char* flaw, const char* attack) {
    ForgeRequest futile = against("slh-dsa-sha2-128f:n=8,h=10,d=5,k=8,a=3", flaw);
    futile.attack = attack;
    EXPECT_FALSE(Forge(futile).can_forge());
    return forge(futile).stop.cause;
  };
  EXPECT_EQ(outcome(nullptr, "rebuild"), StopCause::candidates_rejected);
  EXPECT_EQ(outcome(nullptr, "steer"), StopCause::candidates_rejected);
  EXPECT_EQ(outcome(nullptr, "graft"), StopCause::signer_resists);
  EXPECT_EQ(outcome("faults,sign-twice", "graft"), StopCause::signer_resists);
}

TEST_F(FlawAttacks, SteerAsksForAtMostKSignaturesOrForNone) {
  ForgeRequest limited = against("slh-dsa-sha2-128f:h=10,d=5,k=12,a=4", "public-r");
  limited.limits.max_queries = 2;
  const CampaignResult refused = forge(limited);
  EXPECT_EQ(refused.stop.cause, StopCause::query_limit);
  EXPECT_EQ(refused.queries, 0);

  limited.limits.max_queries = 12;
  const CampaignResult result = expect_forgeries(limited, "steer");
  EXPECT_GT(result.queries, 2);
  EXPECT_LE(result.queries, 12);
  EXPECT_EQ(result.predicted_queries, 12);
  EXPECT_GT(result.offline_trials, 1024);
}

TEST_F(FlawAttacks, OneSeedGivesOneGraftOnAnyNumberOfThreads) {
  const unsigned threads = thread_count();
  std::vector<CampaignResult> results;
  for (const unsigned count : {1, 4}) {
    set_thread_count(count);
    ForgeRequest seeded = against("slh-dsa-sha2-128f:n=8,h=6,d=3,k=6,a=3", "faults");
    seeded.seed = {9};
    results.push_back(expect_forgeries(seeded, "graft"));
  }
  set_thread_count(threads);
  EXPECT_EQ(results[0].queries_needed, results[1].queries_needed);
  EXPECT_EQ(results[0].trials_needed, results[1].trials_needed);
  EXPECT_EQ(results[0].forgeries.at(0).signature, results[1].forgeries.at(0).signature);
}

TEST_F(SlowFlawAttacks, TheAuditsBitsAreTheTriesThatEachAttackTakes) {
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:n=8,h=12,d=6,k=6,a=4", "shared-fors", 60}, "rebuild");
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:n=8,h=12,d=6,k=6,a=3,z=3", "shared-fors", 40}, "rebuild");
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:h=6,d=3,k=16,a=4", "faults", 60}, "graft");
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:n=8,h=6,d=3,k=16,a=4,sum=120,z=2", "faults", 100}, "graft");
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:n=8,h=6,d=3,k=16,a=4", "fresh-fors", 40}, "graft");
  // Here the search for R is long enough to be shared out among jobs.
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:n=8,h=4,d=2,k=16,a=4,z=11", "faults", 20}, "graft");
  expect_audit_gives_the_tries({"slh-dsa-sha2-128f:n=8,h=4,d=2,k=6,a=3", "", 40}, "grind");
}

TEST_F(SlowFlawAttacks, TheAuditsBitsAreTheTriesThatSteerTakes) {
  for (const char* spec : {"slh-dsa-sha2-128f:h=10,d=5,k=8,a=4", "slh-dsa-sha2-128f:h=8,d=4,k=8,a=3,z=3"}) {
    const double bits = read({spec, "public-r", 4}).audit().security_bits;
    constexpr int runs = 8;
    double tries = 0;
    for (int run = 0; run < runs; ++run)
      tries += static_cast<double>(expect_forgeries(against(spec, "public-r"), "steer").trials_needed);
    // The audit gives the fewest tries. The campaign saves time instead: it counts a message as dearer than a try, and
    // watches only some instances, so it takes up to twice as many.
    EXPECT_GT(std::log2(tries / runs), bits - 0.3) << spec;
    EXPECT_LT(std::log2(tries / runs), bits + 1.3) << spec;
  }
}

TEST_F(FlawAttacks, GraftUsesSignaturesThatDoNotVerify) {
  // Every fault that is kept hit the signing leaf, so the valid signatures alone show no reuse. The invalid come first.
  const std::string spec = "slh-dsa-sha2-128f:n=8,h=2,d=2,k=30,a=6";
  PlantedCapture planted(spec, "faults=1", 0);
  for (int i = 0; i < 40; ++i) {
    const Bytes message = to_bytes(fmt::format("faulty {}", i));
    const Bytes signature = planted.signer->sign(message);
    if (!planted.scheme->verify(planted.keys.public_key, message, signature)) planted.add(message, signature);
  }
  EXPECT_THAT([&] { read(planted); }, refuses("no signature in the capture verifies"));
  planted.lines += PlantedCapture(spec, "", 6).lines;
  expect_forgeries(read(planted).as_source_of(request()), "graft");
}

TEST_F(FlawAttacks, ACaptureMayHaveContextsAndPatches) {
  PlantedCapture planted("slh-dsa-sha2-128f:n=8,h=8,d=4,k=6,a=3", "shared-fors", 0);
  for (std::uint8_t i = 0; i < 60; ++i) {
    const Bytes context = {1, i};
    planted.add(Bytes(i), planted.signer->sign(Bytes(i), {{context}}), context);
  }
  expect_forgeries(read(planted).as_source_of(request(2)), "rebuild");
  const PlantedCapture patched("slh-dsa-sha2-128f:n=8,h=2,d=2,k=6,a=3,mitigation=extra-tree", "", 16);
  expect_forgeries(read(patched).as_source_of(request(2)), "wots-reuse");
}

TEST_F(FlawAttacks, AMessageInTheCaptureIsNoForgery) {
  const PlantedCapture planted("slh-dsa-sha2-128f:n=8,h=8,d=4,k=6,a=3", "shared-fors", 60);
  ForgeRequest both = request();
  both.targets.push_back(to_bytes("message 7"));
  const CampaignResult result = forge(read(planted).as_source_of(both));
  EXPECT_EQ(result.stop.cause, StopCause::already_signed);
  ASSERT_EQ(result.forgeries.size(), 1);
  EXPECT_EQ(result.forgeries[0].message, both.targets[0]);
}

}  // namespace
}  // namespace forsmith::testing
