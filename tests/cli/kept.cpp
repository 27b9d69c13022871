// What the repository keeps: its results, the examples in its docs, and data in each released format.

#include <gtest/gtest.h>

#include <fstream>

#include "attack/campaign/result.hpp"
#include "experiments/runner/run_record.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

const std::filesystem::path source_folder = FORSMITH_SOURCE;

std::string source_text(const std::filesystem::path& path) {
  return read_text_file(source_folder / path, largest_stored_json);
}

TEST(KeptResults, EveryForgeryVerifies) {
  std::vector<std::string> kept;
  for (const auto& file : std::filesystem::directory_iterator(source_folder / "results/forgeries")) {
    const JsonObject result = JsonObject::parse(source_text(file));
    expect_forged(result, 1);
    kept.push_back(result.value("attack", "") + ' ' + result.value("scheme", ""));
  }
  EXPECT_THAT(kept, ::testing::IsSupersetOf(
                        {"grind slh-dsa-shake-128f:n=16,h=28,d=7,k=33,a=6,w=16",
                         "grind slh-dsa-sha2-128f:n=16,h=28,d=7,k=33,a=6,w=16",
                         "grind sphincs+-haraka-128f-simple:n=16,h=33,d=11,k=33,a=6,w=16",
                         "wots-reuse slh-dsa-shake-128f:n=16,h=20,d=10,k=33,a=6,w=16,mitigation=pk-index",
                         "wots-reuse slh-dsa-shake-128f:n=16,h=33,d=11,k=33,a=6,w=16,mitigation=extra-tree"}));
}

TEST(SlowKeptResults, TheReportRebuildsToTheSameBytes) {
  const TemporaryFolder folder;
  for (const std::string name : {"report.md", "report.html"})
    ASSERT_TRUE(succeeds(run_forsmith({"report", "--results", source_folder / "results", "--out", folder / name})));
  EXPECT_EQ(folder.read("report.md"), source_text("results/report.md"));
  // Plots depend on gnuplot's version, which they name.
  const auto gnuplot_version = [](const std::string& page) { return page.substr(page.find("GNUPLOT"), 30); };
  if (gnuplot_version(folder.read("report.html")) == gnuplot_version(source_text("results/report.html"))) {
    EXPECT_TRUE(folder.read("report.html") == source_text("results/report.html"));
  }
}

TEST(SlowDocs, TheWorkedExamplesPrintWhatTheyShow) {
  const TemporaryFolder folder;
  const std::string programs = std::filesystem::path(forsmith_command({}).front()).parent_path();
  std::istringstream page(source_text("docs/parameters.md") + source_text("docs/search.md") +
                          source_text("docs/audit.md") + source_text("docs/attack.md"));
  std::optional<std::string> printed;
  int checked = 0;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) printed.reset();
    if (line.starts_with("$ ")) {
      printed =
          run_program({"bash", "-c", "PATH=$0:$PATH\n" + line.substr(2), programs}, {.folder = folder.path()}).out;
    } else if (printed && line != "...") {
      EXPECT_THAT(*printed, ::testing::HasSubstr(line + '\n'));
      ++checked;
    }
  }
  EXPECT_GT(checked, 15);
}

TEST(StoredFormats, ACampaignOfEachFormatGoesOnToItsForgery) {
  for (const char* const sample : {"format-1/splice", "format-1/grind", "format-1/wots-reuse", "format-2/grind"}) {
    const TemporaryFolder folder;
    std::filesystem::copy(source_folder / "tests/data" / sample, folder / "run",
                          std::filesystem::copy_options::recursive);
    const JsonObject before = json_of(run_forsmith({"status", "--dir", folder / "run", "--json"}));
    // With no room for a query, all that is counted was read from the stored Redis.
    const JsonObject reopened = json_of(
        run_forsmith({"forge", "--dir", folder / "run", "--max-queries", "1", "--max-time", "0s", "--json"}), 1);
    EXPECT_EQ(reopened.at("collisions"), before.at("collisions"));
    EXPECT_GT(reopened.value("collisions", 0), 0);
    expect_forged(json_of(run_forsmith({"forge", "--dir", folder / "run", "--json"})), 1);
  }
  EXPECT_EQ(read_run_records(source_folder / "tests/data/format-1/records.jsonl").at(0).text("attack"), "splice");
}

TEST(StoredFormats, ANewerOrDamagedOneIsRefusedByName) {
  const TemporaryFolder folder;
  for (const auto& [content, cause] : {std::pair{R"({"format": 3})", "needs a newer Forsmith"},
                                       {R"({"format": 1})", "is damaged"},
                                       {"{", "is damaged"}}) {
    folder.write("result.json", content);
    folder.write("campaign.json", content);
    EXPECT_TRUE(fails_with(run_forsmith({"status", "--dir", folder.path()}), 3, cause));
    EXPECT_TRUE(fails_with(run_forsmith({"forge", "--dir", folder.path()}), 3, cause));
  }
}

}  // namespace
}  // namespace forsmith::testing
