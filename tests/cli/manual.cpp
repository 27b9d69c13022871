#include <fmt/format.h>

#include <filesystem>
#include <regex>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/shell.hpp"

namespace forsmith::testing {
namespace {

/// The README and the pages of docs/, by their paths from the root of the source.
std::vector<std::string> manual_pages() {
  std::vector<std::string> pages = {"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(FORSMITH_SOURCE "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back("docs" / entry.path().filename());
  }
  std::ranges::sort(pages);
  return pages;
}

std::string manual_text(const std::string& page) { return read_text_file(FORSMITH_SOURCE "/" + page, 1U << 20U); }

/// The commands of a page's `console` blocks, as one script. A command that ends in `# exits N` must do so. `./run`
/// stands for the program, and `./run test` is what is running now.
std::string console_script(const std::string& text) {
  constexpr std::string_view exits = "# exits ";
  std::string script;
  std::string command;
  bool in_console = false;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("```")) in_console = line == "```console";
    if (!in_console || (command.empty() && (!line.starts_with("$ ") || line.starts_with("$ ./run test")))) continue;
    command += command.empty() ? line.substr(2) : line;
    command += '\n';
    if (line.ends_with('\\')) continue;
    if (command.starts_with("./run ")) command.replace(0, 5, "forsmith");
    const std::size_t comment = command.find(exits);
    script += comment == std::string::npos
                  ? command
                  : fmt::format("code=0; {} || code=$?; test $code = {}", command.substr(0, comment),
                                command.substr(comment + exits.size()));
    command.clear();
  }
  return script;
}

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> pages = manual_pages();
  std::erase_if(pages, [](const std::string& page) { return console_script(manual_text(page)).empty(); });
  return pages;
}

class SlowManual : public ::testing::TestWithParam<std::string> {};

TEST_P(SlowManual, CommandsRun) {
  EXPECT_TRUE(succeeds(run_shell("set -x\n" + console_script(manual_text(GetParam())))));
}

INSTANTIATE_TEST_SUITE_P(Page, SlowManual, ::testing::ValuesIn(pages_with_commands()), [](const auto& page) {
  return std::regex_replace(std::filesystem::path(page.param).stem().string(), std::regex("-"), "_");
});

TEST(Manual, AWrongExitCodeFailsThePage) {
  EXPECT_TRUE(succeeds(run_shell(console_script("```console\n$ forsmith keygem  # exits 2\noutput\n```\n"))));
  EXPECT_FALSE(succeeds(run_shell(console_script("```console\n$ forsmith --version  # exits 1\n$ true\n```\n"))));
  EXPECT_FALSE(succeeds(run_shell(console_script("```console\n$ forsmith \\\n  keygem\n$ true\n```\n"))));
}

TEST(Manual, EveryLinkLeadsToAFileAndTheReadmeListsEveryPage) {
  const std::regex link(R"(\]\(([^)#:]+)[)#])");
  const std::string readme = manual_text("README.md");
  for (const std::string& page : manual_pages()) {
    const std::string text = manual_text(page);
    const std::filesystem::path folder = std::filesystem::path(FORSMITH_SOURCE "/" + page).parent_path();
    for (std::sregex_iterator found(text.begin(), text.end(), link); found != std::sregex_iterator(); ++found)
      EXPECT_TRUE(std::filesystem::exists(folder / found->str(1))) << page << " links to " << found->str(1);
    EXPECT_TRUE(page == "README.md" || readme.find('(' + page + ')') != std::string::npos) << page;
  }
}

}  // namespace
}  // namespace forsmith::testing
