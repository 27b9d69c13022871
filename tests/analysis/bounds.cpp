#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "analysis/audit/auditor.hpp"
#include "analysis/bits.hpp"
#include "analysis/estimate.hpp"
#include "analysis/parameter_search.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;

Estimate bounded(const std::string& spec, double signatures, const SignerTraits& signer = {}) {
  return estimate(*make_scheme(spec), {.count = signatures}, {}, signer);
}

TEST(Bounds, ASpongesCapacityCapsItsSets) {
  for (const char* const spec : {"sphincs+-haraka-256f", "sphincs+-ascon-192s-robust", "sphincs+-skinny-256s"}) {
    const Estimate result = bounded(spec, 0x1p40);
    EXPECT_EQ(std::pair(result.security_bits, result.limited_by), std::pair(128.0, std::string("capacity"))) << spec;
    EXPECT_NEAR(result.quantum_bits(), 256.0 / 3, 1e-9);
    EXPECT_THAT(result.caveats, ::testing::ElementsAre(HasSubstr("gives 128 at most")));
  }
  EXPECT_EQ(bounded("sphincs+-haraka-128f", 0x1p40).quantum_bits(), 64);
  EXPECT_EQ(bounded("sphincs+-shake-256f", 0x1p40).security_bits, 256);
}

TEST(Bounds, Sphincs256FallsToMultiTargetSearchWhichGainsAQuantumForgerNothing) {
  const Estimate simpira = bounded("sphincs-simpira", 0x1p50);
  EXPECT_EQ(std::tuple(simpira.security_bits, simpira.quantum_bits(), simpira.limited_by),
            std::tuple(196, 128, "multi-target"));
  const Estimate chacha = bounded("sphincs-256", 0x1p50);
  EXPECT_EQ(std::tuple(chacha.security_bits, chacha.quantum_bits(), chacha.limited_by),
            std::tuple(128, 128, "capacity"));
  EXPECT_EQ(std::ranges::find(chacha.bounds, "multi-target", &BoundEstimate::name)->bits, 196);
}

TEST(Bounds, APrehashCapsTheEstimateAndTheAudit) {
  const Prehash prehash = Prehash::parse("sha2-224");
  const char* const spec = "slh-dsa-shake-256f:h=4,d=4,a=6";
  EXPECT_EQ(bounded(spec, 1, {.prehash = prehash}).security_bits, 112);

  const auto scheme = make_scheme(spec);
  const KeyPair keys = scheme->generate_random();
  const Bytes digest = prehash.digest(as_bytes("a message"));
  const Framing framing{.prehash_oid = prehash.oid()};
  Auditor auditor(*scheme, keys.public_key);
  ASSERT_TRUE(auditor.add({{}, digest, scheme->signer(keys.secret_key)->sign(digest, {framing}), framing, prehash}));
  const Audit result = auditor.report();
  EXPECT_EQ(std::tuple(result.security_bits, result.limited_by, result.signatures_left),
            std::tuple(112, "pre-hash", 0));
}

TEST(Bounds, RepeatedAddressesAreNamedAndCounted) {
  const Estimate wrapped = bounded("slh-dsa-shake-128f:k=128,a=30,h=4", 0x1p33);
  EXPECT_THAT(wrapped.caveats, ::testing::ElementsAre(HasSubstr("2^32 addresses")));
  EXPECT_GT(wrapped.subset_bits, 128);
  EXPECT_LT(wrapped.security_bits, 1);
  EXPECT_THAT(bounded("slh-dsa-shake-128f:k=128,a=25,h=4", 1).caveats, ::testing::IsEmpty());
}

TEST(Bounds, BitsAreRoundedDown) {
  EXPECT_EQ(format_bits(std::nextafter(128.0, 0)), "127.99");
  for (int hundredths = 0; hundredths < 25600; ++hundredths)
    ASSERT_EQ(format_bits(hundredths / 100.0), fmt::format("{:.2f}", hundredths / 100.0));
  const Outcome outcome =
      run_forsmith({"estimate", "slh-dsa-sha2-128s:h=24,d=2,k=8,a=16", "--signatures", "1143000", "--require", "128"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("127.99 bits, set by grind"));
}

TEST(Bounds, WorkPastADoubleIsStillANumber) {
  const Outcome outcome =
      run_forsmith({"estimate", "slh-dsa-shake-128f:k=128,a=25,mitigation=extra-tree", "--signatures", "1"});
  EXPECT_TRUE(succeeds(outcome));
  EXPECT_THAT(outcome.out, ::testing::Not(::testing::ContainsRegex("inf|nan")));
}

/// The sets that fall short of their designers' claim, by a part of their name, with the bits that they have.
std::optional<double> known_shortfall(const std::string& name) {
  const std::vector<std::pair<std::string, double>> shortfalls = {
      {"haraka-192", 128},   {"haraka-256", 128},     {"ascon-192", 128},      {"c-shake-192s", 191},
      {"c-shake-256s", 254}, {"picnic-l3-full", 186}, {"picnic-l5-full", 244}, {"picnic-wots", 0},
      {"skinny-fig2", 1},    {"picnic-skinny", 80},   {"sha2-256f", 255},      {"a-shake-256f", 255},
      {"+-shake-256f", 255}};
  for (const auto& [part, bits] : shortfalls) {
    if (name.find(part) != std::string::npos) return bits;
  }
  return std::nullopt;
}

TEST(Bounds, EveryNamedSetMeetsItsDesignersClaimOrIsKnownNotTo) {
  std::size_t claimed = 0;
  for (const std::string& name : scheme_names()) {
    const Margin margin(*make_scheme(name));
    for (const Bound& bound : margin.bounds()) EXPECT_NE(bound.source, "") << name << ": " << bound.name;
    const DesignersClaim& claim = margin.analysis().claim;
    if (!claim.bits) continue;
    ++claimed;
    const double bits = margin.security_bits(claim.signatures);
    if (const std::optional<double> shortfall = known_shortfall(name)) {
      EXPECT_EQ(std::floor(bits), *shortfall) << name;
    } else {
      EXPECT_GE(bits, *claim.bits) << name;
    }
  }
  EXPECT_GT(claimed, 100);
  EXPECT_EQ(bounded("slh-dsa-sha2-192s", 1).claim.nist_category, 3);
  EXPECT_EQ(bounded("slh-dsa-sha2-192s:k=16", 1).claim.status, SetStatus::custom);
  EXPECT_THAT(bounded("picnic-ascon-fs", 1).caveats, ::testing::ElementsAre(HasSubstr("no evidence")));
}

TEST(Bounds, AFlawLowersTheFigure) {
  for (const auto& [flaw, attack] : {std::pair{"shared-fors", "rebuild"}, {"faults", "graft"}, {"public-r", "steer"}}) {
    const Estimate result = bounded("slh-dsa-sha2-128f", 0x1p20, {.flaw = parse_flaw(flaw)});
    EXPECT_EQ(result.limited_by, attack);
    EXPECT_LT(result.security_bits, 75);
  }
}

TEST(Bounds, SeveralSchemesAndCountsMakeOneTable) {
  const std::vector<std::string> command = {
      "estimate", "slh-dsa-sha2-128s", "slh-dsa-sha2-128s:h=20,d=2", "--signatures", "2^10,2^30", "--require", "128"};
  const auto with = [&](const std::string& option) {
    std::vector<std::string> arguments = command;
    arguments.push_back(option);
    return run_forsmith(arguments);
  };
  const Outcome outcome = with("--json");
  EXPECT_EQ(outcome.exit_code, 1);
  std::vector<bool> met;
  const auto json = nlohmann::json::parse(outcome.out);
  for (const auto& one : json["estimates"]) met.push_back(one["requirement_met"]);
  EXPECT_THAT(met, ::testing::ElementsAre(true, true, true, false));
  EXPECT_EQ(std::ranges::count(with("--format=csv").out, '\n'), 5);
  EXPECT_THAT(with("--format=latex").out, HasSubstr("\\begin{tabular}"));
}

}  // namespace
}  // namespace forsmith::testing
