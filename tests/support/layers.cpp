#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace forsmith {
namespace {

constexpr std::array<std::string_view, 8> layers = {"support", "schemes", "mitigations", "analysis",
                                                    "oracle",  "attack",  "experiments", "cli"};

struct Inclusion {
  std::filesystem::path file;
  std::filesystem::path header;
};

/// Every `#include "..."` in a folder, with both paths from the root of the source.
std::vector<Inclusion> inclusions_in(std::string_view folder) {
  constexpr std::string_view directive = "#include \"";
  const std::filesystem::path root = FORSMITH_SOURCE;
  std::vector<Inclusion> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream text(entry.path());
    for (std::string line; std::getline(text, line);) {
      if (!line.starts_with(directive)) continue;
      found.push_back({entry.path().lexically_relative(root),
                       line.substr(directive.size(), line.find('"', directive.size()) - directive.size())});
    }
  }
  return found;
}

TEST(Layers, AFolderIncludesOnlyItselfAndThoseAbove) {
  for (const auto* layer = layers.begin(); layer != layers.end(); ++layer) {
    const std::vector<Inclusion> inclusions = inclusions_in(*layer);
    EXPECT_FALSE(inclusions.empty()) << *layer;
    for (const auto& [file, header] : inclusions) {
      EXPECT_EQ(std::count(layers.begin(), layer + 1, header.begin()->string()), 1) << file << " includes " << header;
    }
  }
}

TEST(Layers, NoIncludeRunsBackUpInsideAttack) {
  const auto part_of = [](const std::filesystem::path& path) { return std::next(path.begin())->stem().string(); };
  std::map<std::string, std::set<std::string>> needs;
  for (const auto& [file, header] : inclusions_in("attack")) {
    if (*header.begin() == "attack" && part_of(header) != part_of(file)) needs[part_of(file)].insert(part_of(header));
  }
  EXPECT_FALSE(needs.contains("core"));
  EXPECT_TRUE(needs["campaign"].contains("registry"));

  // Taking away the parts that need nothing that is left ends with no parts, unless there is a cycle.
  const auto is_left = [&](const std::string& part) { return needs.contains(part); };
  while (std::erase_if(needs, [&](const auto& part) { return std::ranges::none_of(part.second, is_left); }) > 0) {
  }
  EXPECT_TRUE(needs.empty()) << ::testing::PrintToString(needs);
}

}  // namespace
}  // namespace forsmith
