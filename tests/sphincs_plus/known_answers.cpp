#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

TEST(SlowSphincsPlusVectors, ReducedSetsMatch) {
  FORSMITH_NEEDS_VECTORS();
  for (const char* file : {"slh-dsa/reduced.json", "sphincs-plus/answers.json"}) {
    for (const auto& entry : load_vectors(file)) {
      const std::string spec = entry.at("scheme");
      if (spec.find("f") == std::string::npos) continue;
      expect_known_answer(*make_scheme(spec), read_known_answer(entry));
    }
  }
}

}  // namespace
}  // namespace forsmith::testing
