#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/margin.hpp"
#include "experiments/report/keys/relative.hpp"
#include "experiments/report/render.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// Writes a report as JSON, without evidence unless asked, and checks the exit code.
JsonObject key_report(std::vector<std::string> arguments, int exit_code = 0, bool with_evidence = false) {
  const TemporaryFolder folder;
  arguments.insert(arguments.begin(), {"report", "--out", folder / "report.json"});
  if (!with_evidence) arguments.emplace_back("--no-evidence");
  const Outcome outcome = run_forsmith(arguments);
  EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
  return JsonObject::parse(folder.read("report.json"));
}

const JsonObject& first_row(const JsonObject& document, const char* table) {
  return document.at("tables").at(table).at("rows").at(0);
}

TEST(SlowKeyReport, AnswersForASecureBootKey) {
  const JsonObject document =
      key_report({"slh-dsa-sha2-128s:h=18,d=2", "slh-dsa-sha2-128-24", "slh-dsa-sha2-128s:h=10,d=2", "--signatures",
                  "2^20", "--signer-rate", "1e6", "--price", "0.5", "--date", "<today>", "--require", "128"},
                 1, true);
  const JsonObject& verdicts = document.at("verdicts");
  EXPECT_EQ(verdicts.at(1).at("outcome"), "holds");
  EXPECT_EQ(verdicts.at(2).at("outcome"), "falls");
  for (const JsonObject& verdict : verdicts) {
    const Margin margin(*make_scheme(verdict.at("scheme").get<std::string>()));
    const double cap = verdict.at("signature_cap");
    EXPECT_GE(margin.security_bits(cap), 128);
    EXPECT_LT(margin.security_bits(cap * 1.01 + 1), 128);
    EXPECT_EQ(verdict.at("outcome") == "holds", cap >= 0x1p20);
    EXPECT_FALSE(verdict.at("signer_was_tested"));
  }
  const JsonObject& tables = document.at("tables");
  EXPECT_FALSE(tables.contains("claims"));
  EXPECT_THAT(tables.at("parameters").at("rows").at(1).value("status", ""), HasSubstr("draft"));
  EXPECT_EQ(first_row(document, "parameters").at("status"), "custom");
  EXPECT_NEAR(first_row(document, "operations").at("signing time"),
              first_row(document, "operations").value("signing hashes", 0.0) / 1e6, 1e-9);
  EXPECT_GT(first_row(document, "overuse").at("2 times"), first_row(document, "overuse").at("256 times"));
  EXPECT_LT(first_row(document, "flaws").at("shared-fors"), 10);

  const JsonObject& cost = tables.at("forgery-cost").at("rows").at(1);
  const double gpu_hours = 0x1p128 / 22e9 / 3600;
  EXPECT_NEAR(cost.value("GPU-years", 0.0) / (gpu_hours / 8766), 1, 1e-9);
  EXPECT_NEAR(cost.value("money", 0.0) / gpu_hours, 0.5, 1e-9);

  for (const JsonObject& row : tables.at("evidence").at("rows")) {
    EXPECT_EQ(row.at("keys forged"), 7);
    EXPECT_NEAR(std::log2(row.value("queries", 0.0) / row.value("predicted queries", 1.0)), 0, 1);
  }
  for (const JsonObject& row : tables.at("alternatives").at("rows")) {
    if (row.at("scheme") == "none found") continue;
    EXPECT_GE(Margin(*make_scheme(row.value("scheme", ""))).security_bits(0x1p20), 128) << row;
    EXPECT_NE(row.at("gains"), "nothing") << row;
  }
  EXPECT_THAT(tables.at("origin").dump(), HasSubstr("--date '<today>'"));
}

TEST(SlowKeyReport, AFlawedSignerOrAWeakPrehashOverturnsTheVerdict) {
  const TemporaryFolder folder;
  const std::string scheme = "slh-dsa-shake-128f";
  const auto audit_file = [&](const std::string& findings) {
    return folder.write(
        "audit.json", "\xef\xbb\xbf{\"scheme\": \"" + scheme + R"(", "signatures": 9, "security_bits": 128,)" + "\r\n" +
                          R"("not_tested": [{"kind": "message-ignored"}], "findings": )" + findings + "}");
  };
  const auto verdict = [&](const std::string& findings, int exit_code) {
    return key_report({scheme, "--signatures", "9", "--require", "128", "--audit", audit_file(findings)}, exit_code)
        .at("verdicts")
        .at(0);
  };
  EXPECT_EQ(verdict("[]", 0).at("signer_was_tested"), true);
  EXPECT_EQ(verdict(R"([{"kind": "public-r"}])", 1).at("outcome"), "flawed");
  EXPECT_EQ(key_report({scheme, "--signatures", "9", "--prehash", "sha2-224"}).at("verdicts").at(0).at("security_bits"),
            112);

  const auto refusal = [&](const std::string& spec, const std::string& file) {
    return run_forsmith({"report", spec, "--audit", file, "--out", folder / "refused.html"});
  };
  EXPECT_TRUE(fails_with(refusal("slh-dsa-sha2-128f", audit_file("[]")), 2, "not in this report"));
  EXPECT_TRUE(fails_with(refusal(scheme, folder.write("other.json", R"({"scheme": "slh-dsa-shake-128f"})")), 2,
                         "not the JSON of an audit"));
  EXPECT_TRUE(fails_with(refusal(scheme, folder.write("deep.json", std::string(100'000, '['))), 2, "nests deeper"));
  EXPECT_FALSE(std::filesystem::exists(folder / "refused.html"));
}

TEST(SlowKeyReport, ReadsWhatCheckPrints) {
  const TemporaryFolder folder;
  const std::string scheme = "slh-dsa-shake-128f:h=12,d=6";
  const OracleProcess signer({scheme, "--flaw", "public-r"});
  const Outcome checked = run_forsmith({"check", scheme, "--oracle", signer.address(), "--signatures", "40", "--json"});
  const JsonObject verdict =
      key_report({scheme, "--signatures", "9", "--check", folder.write("check.json", checked.out)})
          .at("verdicts")
          .at(0);
  EXPECT_EQ(verdict.at("outcome"), "flawed");
  EXPECT_EQ(verdict.at("signer_was_tested"), true);
}

TEST(SlowKeyReport, OffersNoSetThatThePrehashWouldUndo) {
  const JsonObject document = key_report({"slh-dsa-sha2-128f", "--signatures", "9", "--prehash", "sha2-224"});
  EXPECT_EQ(first_row(document, "alternatives").at("scheme"), "none found");
}

TEST(SlowKeyReport, WritesOneNamedTableAndStatesItsDefaults) {
  const TemporaryFolder folder;
  const auto table = [&](const std::string& name, const std::string& file) {
    return run_forsmith({"report", "picnic-l1-fs", "--table", name, "--out", folder / file});
  };
  const Outcome written = table("sizes", "sizes.csv");
  ASSERT_TRUE(succeeds(written));
  EXPECT_THAT(written.out, HasSubstr("By default, the key signs 50 times a second, and the key is used for 10 years."));
  EXPECT_THAT(folder.read("sizes.csv"),
              ::testing::MatchesRegex("\"scheme\",[^\r]*\r\n\"picnic-l1-fs\",33,[0-9]+,[0-9]+\r\n"));
  EXPECT_TRUE(fails_with(table("sighs", "sizes.csv"), 2, "it has verdict, parameters"));
  EXPECT_TRUE(fails_with(table("sizes", "sizes.html"), 2, "csv, markdown or latex"));
}

TEST(KeyReport, ARelativeKeepsTheHashAndTheParts) {
  EXPECT_THAT(report::scaled_down("sphincs+-ascon-128f-robust").value(),
              ::testing::MatchesRegex("sphincs\\+-ascon-128f-robust:n=16,.*k=33,a=[56],w=16"));
  EXPECT_THAT(report::scaled_down("slh-dsa-shake-128f:sum=240,z=8").value(), HasSubstr("sum=240"));
  EXPECT_THAT(report::scaled_down("picnic-l1-fs").value(), Not(HasSubstr("t=219")));
}

TEST(KeyReport, ALatexTableHasRealMaths) {
  const report::Table table{"t", "caption", {"h", "log2 cost"}, {{{"9", 9}, "2^31.4. Or 2^-8, 2^x & 5%"}}};
  EXPECT_EQ(render_table(table, report::TableFormat::latex),
            "\\begin{tabular}{rl}\n\\hline\n$h$ & $\\log_2$ cost \\\\\n\\hline\n"
            "9 & $2^{31.4}$. Or $2^{-8}$, 2\\^{}x \\& 5\\% \\\\\n\\hline\n\\end{tabular}\n");
}

}  // namespace
}  // namespace forsmith::testing
