#include <gtest/gtest.h>

#include <algorithm>

#include "experiments/runner/runner.hpp"
#include "support/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;

TEST(ExperimentCommand, AMistakeIsReportedWithItsLineBeforeAnythingRuns) {
  const TemporaryFolder folder;
  const std::string sound = "[[grid]]\nschemes = 'slh-dsa-sha2-128f:h=2'\n[[grid]]\n";
  for (const auto& [rest, cause] :
       {std::pair{"schemes = [\n'slh-dsa-sha2-128f:h=2',\n'slh-dsa-sha3-128f']", "line 6: schemes"},
        {"schemes = 'slh-dsa-sha2-128f'\nh = [4,\n0]", "line 6: h"},
        {"schemes = 'picnic-l1-fs'\nattacks = 'grind'", "line 5: attacks"},
        {"schemes = 'picnic-l1-fs'\nrepetition = 3", "line 5: repetition: unknown key; did you mean 'repetitions'"},
        {"schemes = 'picnic-l1-fs:t=5'\nquick = { targets = true }", "line 5: targets"},
        {"schemes = 'slh-dsa-sha2-128f'", "line 4: schemes: grind"},
        {"schemes = 'picnic-l1-fs'\nflaws = 'faults'", "line 5: flaws"},
        {"schemes = 'slh-dsa-sha2-128f:h=2'\nkind = 'tries'", "line 3: signatures"},
        {"kind = 'speed'", "line 3: schemes"},
        {"schemes = ]", "line 4"}}) {
    EXPECT_TRUE(fails_with(
        run_forsmith({"experiment", folder.write("bad.toml", sound + rest), "--dir", folder / "out"}), 2, cause));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST(ExperimentCommand, ResumesAfterAKillWithOneRecordARun) {
  const TemporaryFolder folder;
  const std::string file =
      folder.write("small.toml",
                   "\xef\xbb\xbfSeed = 1\r\n[[grid]]\r\nschemes = 'slh-dsa-sha2-128f:k=8,a=3'\r\nh = [2, 4]\r\n"
                   "attacks = ['splice', 'GRIND']\r\nrepetitions = '2^2'\r\n");
  const Words command = forsmith_command({"experiment", file, "--dir", folder / "out", "--json"});
  const ProcessOptions options{.environment = {"TMPDIR=" + folder.path().string()}};
  {
    const Process killed(command, options);
    ASSERT_TRUE(eventually([&] {
      return std::filesystem::exists(folder / "out/records.jsonl") && !folder.read("out/records.jsonl").empty();
    }));
  }
  const std::string first_line(split(folder.read("out/records.jsonl"), '\n').front());
  folder.write("out/records.jsonl", folder.read("out/records.jsonl") + first_line.substr(0, 40));
  EXPECT_GT(json_of(run_program(command, options)).value("done_before", 0), 0);
  EXPECT_EQ(json_of(run_program(command, options)).value("done_now", 1), 0);
  const std::vector<RunRecord> records = read_run_records(folder / "out/records.jsonl");
  ASSERT_EQ(records.size(), 16);
  const RunRecord& last = records.back();
  EXPECT_TRUE(last.figure("cpu_seconds") > 0 && last.figure("h") == 4 && !last.text("processor").empty() &&
              !last.text("commit").empty());

  const JsonObject again = json_of(run_forsmith({"forge", last.text("scheme"), "--attack", last.text("attack"),
                                                 "--seed", last.text("seed"), "--dir", folder / "again", "--json"}));
  EXPECT_EQ(again.value("queries_needed", 0.0), last.figure("queries_needed"));
}

TEST(SlowExperiments, EveryQuickFormRunsAndIsReportedInEveryFormat) {
  const TemporaryFolder folder;
  for (const std::string& name : shipped_experiments())
    EXPECT_TRUE(succeeds(run_forsmith({"experiment", name, "--quick", "--dir", folder / ("results/" + name)})));
  const auto report = [&](const std::string& file) {
    EXPECT_TRUE(succeeds(run_forsmith({"report", "slh-dsa-sha2-128f:h=20", "picnic-l1-fs:t=55", "--rate", "1/s",
                                       "--no-evidence", "--results", folder / "results", "--out", folder / file})));
    return folder.read(file);
  };
  const std::string page = report("one.html");
  EXPECT_EQ(report("two.html"), page);
  for (const char* const part :
       {"does not hold", "height-gnuplot", "matrix-gnuplot", "id=\"circuits\"", "id=\"speeds\"", "id=\"tries\"",
        "id=\"flaw-matrix\"", "id=\"flaw-models\"", "class=\"simulated"})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_EQ(JsonObject::parse(report("one.json")).at("tables").at("matrix").at("rows").size(), 24);
  EXPECT_THAT(report("one.csv"), HasSubstr("\"bits left (computed)\""));
  EXPECT_THAT(report("one.tex"), HasSubstr("\\end{document}"));
  EXPECT_TRUE(fails_with(run_forsmith({"report", "--out", folder / "one.pdf"}), 2, "must end in"));
}

TEST(SlowMitigationsCommand, ThePatchesStopThePapersAttackAndFallToOthers) {
  const JsonObject matrix =
      json_of(run_forsmith({"mitigations", "slh-dsa-sha2-128f:h=4,k=22,a=3", "--seed", "01", "--json"},
                           {.timeout = std::chrono::seconds(500)}));
  ASSERT_EQ(matrix.at("rows").size(), 24);
  for (const JsonObject& row : matrix.at("rows")) {
    const std::string mitigation = row.at("mitigation");
    const bool is_patch = mitigation == "pk-index" || mitigation == "extra-tree";
    const bool is_the_papers = row.value("attack", "") == "splice" || row.value("attack", "") == "grind";
    EXPECT_THAT(row.value("reason", ""), ::testing::Not(HasSubstr("--max-time")));
    SCOPED_TRACE(mitigation + ' ' + row.value("attack", ""));
    if (is_the_papers ? mitigation == "none" : is_patch) {
      expect_forged(row, 1000);
    } else {
      EXPECT_EQ(std::pair(row.value("outcome", ""), row.value("accepted", 1)), std::pair(std::string("resisted"), 0));
    }
    if (is_the_papers && (is_patch || mitigation == "none")) {
      EXPECT_EQ(row.at("queries"), matrix.at("equal_queries"));
      EXPECT_EQ(row.value("candidates", 0), 1000);
    }
  }
  EXPECT_LT(matrix.at("costs").at(5).at("signature_bytes"), matrix.at("costs").at(4).at("signature_bytes"));

  // Of all the defences, only signing twice stops anything, and only faults.
  ASSERT_EQ(matrix.at("flaw_rows").size(), 12);
  for (const JsonObject& row : matrix.at("flaw_rows")) {
    const bool is_stopped = row.at("mitigation") == "sign-twice" && row.at("attack") == "graft";
    EXPECT_EQ(row.at("outcome"), is_stopped ? "resisted" : "forged") << row.at("flaw");
    if (!is_stopped) expect_forged(row, 1);
  }
}

}  // namespace
}  // namespace forsmith::testing
