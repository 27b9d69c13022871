// Every command that states or gates on a security figure must agree with `Margin`, and so with every other.

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "analysis/margin.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

nlohmann::json json_from(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_forsmith(arguments);
  EXPECT_LE(outcome.exit_code, 1) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

/// A seeded set, of a family whose hash may or may not cap it.
class SlowOneFigure : public ::testing::TestWithParam<unsigned> {
 protected:
  void SetUp() override {
    const std::vector<std::string> bases = {"slh-dsa-sha2-128f", "sphincs+-haraka-256f", "slh-dsa-shake-192f",
                                            "sphincs+-ascon-192f"};
    base = bases[GetParam() % bases.size()];
    const auto layers = 2 + random() % 4;
    const auto trees = 30 + random() % 20;
    spec = fmt::format("{}:h={},d={},k={},a={}", base, 2 * layers, layers, trees, 5 + random() % 3);
    scheme = make_scheme(spec);
  }

  std::mt19937_64 random{GetParam()};
  std::string base;
  std::string spec;
  std::unique_ptr<Scheme> scheme;
};

TEST_P(SlowOneFigure, EstimateAndReportGateAtTheOraclesBudget) {
  const std::string bits = std::to_string(60 + random() % 68);
  const std::uint64_t budget = OracleProcess({spec, "--require", bits}).connect().info().budget.value();
  const TemporaryFolder folder;
  for (const std::uint64_t count : {budget, budget + 1}) {
    const auto estimated = json_from({"estimate", spec, "--signatures", std::to_string(count), "--require", bits});
    EXPECT_EQ(estimated["security_bits"], Margin(*scheme).security_bits(static_cast<double>(count)));
    EXPECT_EQ(estimated["requirement_met"], count == budget) << spec;
    const Outcome reported = run_forsmith({"report", spec, "--signatures", std::to_string(count), "--require", bits,
                                           "--no-evidence", "--out", folder / "report.json"});
    EXPECT_EQ(reported.exit_code, count == budget ? 0 : 1) << spec << reported.err;
  }
}

TEST_P(SlowOneFigure, AnAuditOfOneSignatureGivesTheEstimatesFigure) {
  Bytes seed(scheme->sizes().seed);
  for (std::uint8_t& byte : seed) byte = static_cast<std::uint8_t>(random());
  const KeyPair keys = scheme->generate(seed);
  const TemporaryFolder folder;
  const std::string capture =
      folder.write("capture.csv", "00," + to_hex(scheme->signer(keys.secret_key)->sign(Bytes{0})) + "\n");
  const auto audited =
      json_from({"audit", spec, "--public-key", folder.write("pub", to_hex(keys.public_key)), capture});
  const auto estimated = json_from({"estimate", spec, "--signatures", "1"});
  for (const char* const field : {"security_bits", "quantum_bits", "subset_bits", "level"})
    EXPECT_NEAR(audited[field].get<double>(), estimated[field].get<double>(), 1e-6) << spec << ' ' << field;
}

TEST_P(SlowOneFigure, SearchListsOnlySetsThatEstimatePasses) {
  const double level = Margin(*scheme).level();
  for (const double bits : {level, level + 8}) {
    const auto sets = json_from({"search", "--base", base, "--signatures", "2^10", "--bits", fmt::to_string(bits),
                                 "--max-sign-hashes", "1e6", "--top", "3"})["sets"];
    EXPECT_TRUE(bits > level || !sets.empty());
    for (const auto& set : sets)
      EXPECT_GE(Margin(*make_scheme(set["scheme"].get<std::string>())).security_bits(1024), bits) << set;
  }
}

TEST_P(SlowOneFigure, ADryRunPlansWhatEstimateLists) {
  const auto estimated = json_from({"estimate", spec, "--signatures", "1"});
  for (const auto& attack : estimated["attacks"]) {
    const auto planned = json_from({"forge", spec, "--attack", attack["attack"], "--dry-run", "--memory", "2G"});
    EXPECT_NEAR(planned["predicted_queries"].get<double>() / attack["queries"].get<double>(), 1, 0.02) << spec;
  }
  const std::string count = std::to_string(1 + random() % 4000);
  EXPECT_EQ(json_from({"forge", spec, "--dry-run", "--max-queries", count})["security_bits"],
            json_from({"estimate", spec, "--signatures", count})["security_bits"]);
}

INSTANTIATE_TEST_SUITE_P(Slow, SlowOneFigure, ::testing::Range(0U, 4U));

}  // namespace
}  // namespace forsmith::testing
