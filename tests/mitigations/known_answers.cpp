#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "mitigations/catalogue.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

TEST(MitigationVectors, MatchOnEveryBackEnd) {
  FORSMITH_NEEDS_VECTORS();
  for (const auto& entry : load_vectors("mitigations/answers.json")) {
    const std::string spec = entry.at("scheme");
    for (const Backend backend : make_any_scheme(spec)->backends()) {
      expect_known_answer(*make_any_scheme(spec, backend), read_known_answer(entry));
    }
  }
}

}  // namespace
}  // namespace forsmith::testing
