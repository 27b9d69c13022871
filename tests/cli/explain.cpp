// `explain` and `status --collisions`, checked against the signer's own signatures.

#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/few_time_key.hpp"
#include "oracle/state.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

class ExplainedForgery : public ::testing::Test {
 protected:
  /// Forges in a fresh folder, with the key of seed 01.
  JsonObject forge_anew(const Words& arguments) {
    std::filesystem::remove_all(folder / "run");
    return json_of(run_forsmith(Words{"forge", "--dir", folder / "run", "--seed", "01", "--json"} + arguments));
  }
  [[nodiscard]] Outcome run_on_folder(const Words& arguments) const {
    return run_forsmith(arguments + Words{"--dir", folder / "run"});
  }
  [[nodiscard]] static Bytes bytes_of(const JsonObject& object, const char* field) {
    return from_hex(object.at(field).get<std::string>());
  }

  const std::string tiny = "slh-dsa-sha2-128f:n=8,h=2,d=2,k=6,a=3";
  TemporaryFolder folder;
};
using SlowExplainedForgery = ExplainedForgery;

TEST_F(ExplainedForgery, EachSourcesSignatureHoldsTheForgerysOpening) {
  for (const Words& campaign : {Words{tiny, "--attack", "grind"}, {tiny, "--attack", "splice"}}) {
    forge_anew(campaign + Words{"--targets", "2"});
    const JsonObject told = json_of(run_on_folder({"explain", "--target", "2", "--json"}));
    const auto scheme = make_scheme(tiny);
    const FewTimeShape shape = few_time_shape(*scheme);
    const auto signer = scheme->signer(oracle::campaign_key(*scheme, Bytes{1}));
    const Bytes forgery = bytes_of(told, "signature");
    EXPECT_EQ(as_text(forgery), folder.read("run/forgeries/2.signature"));
    ASSERT_EQ(told.at("sources").size(), shape.k);
    for (unsigned tree = 0; tree < shape.k; ++tree) {
      const JsonObject& source = told.at("sources").at(tree);
      const Bytes message = bytes_of(source, "message");
      const Bytes signature = signer->sign(message);
      EXPECT_EQ(to_hex(ByteView(signature).subspan(shape.offset_of(tree), shape.opening_bytes)),
                to_hex(ByteView(forgery).subspan(shape.offset_of(tree), shape.opening_bytes)));
      Selections selected;
      make_few_time_key(*scheme, signer->public_key())->observe_one(message, {}, signature, selected);
      EXPECT_EQ(told.at("instance"), selected.instances[0]);
      EXPECT_EQ(source.at("tree"), tree);
      EXPECT_EQ(source.at("leaf"), shape.leaf(selected.leaves[0], tree));
    }
    EXPECT_EQ(told.at("coverage").back().at("needed_known"), shape.k);
  }
}

TEST_F(SlowExplainedForgery, EveryAttackOnAHypertreeIsAccountedForByItsCollisions) {
  const std::string set = "slh-dsa-sha2-128f:n=8,h=4,d=2,k=6,a=3";
  for (const Words& campaign : {Words{set, "--attack", "grind"},
                                {set, "--attack", "splice"},
                                {set + ",mitigation=pk-index", "--attack", "wots-reuse"},
                                {set + ",mitigation=extra-tree", "--attack", "wots-reuse"},
                                {set + ",mitigation=pk-index", "--attack", "repeat"},
                                {set, "--flaw", "shared-fors", "--attack", "rebuild"},
                                {set, "--flaw", "public-r", "--attack", "steer"},
                                {set, "--flaw", "faults", "--attack", "graft"},
                                {"sphincs-256:h=4,d=2,k=8,a=6", "--attack", "grind"}}) {
    SCOPED_TRACE(campaign.front() + ' ' + campaign.back());
    forge_anew(campaign);
    const JsonObject told = json_of(run_on_folder({"explain", "--json", "--out", folder / "page.html"}));
    const JsonObject listed = json_of(run_on_folder({"status", "--collisions", "--limit", "1e6", "--json"}));
    const JsonObject& collisions = listed.at("collision_list");
    EXPECT_EQ(listed.at("colliding_queries"), collisions.size());
    std::size_t found = 0;
    for (const JsonObject& source : told.at("sources")) {
      const bool is_chain = source.contains("chain");
      const JsonObject shown = is_chain ? JsonObject{{"chain", source.at("chain")}, {"step", source.at("shown_step")}}
                                        : JsonObject{{"tree", source.at("tree")}, {"leaf", source.at("leaf")}};
      EXPECT_LE(source.value("shown_step", 0), source.value("step", 0));
      const bool is_listed = std::ranges::any_of(collisions, [&](const JsonObject& one) {
        const JsonObject& values = one.at("values");
        return one.at("message") == source.at("message") &&
               std::find(values.begin(), values.end(), shown) != values.end();
      });
      // A WOTS+ key's first signature is no collision.
      EXPECT_TRUE(is_listed || is_chain);
      found += is_listed ? 1 : 0;
    }
    EXPECT_GT(found, 0);
    EXPECT_THAT(folder.read("page.html"), ::testing::HasSubstr("<svg"));
  }
}

TEST_F(ExplainedForgery, AMessageStaysTextAndMistakesGetOneLine) {
  EXPECT_TRUE(fails_with(run_on_folder({"explain"}), 2, "no campaign"));
  forge_anew({tiny, "--message", "<script>alert(1)</script>"});
  EXPECT_THAT(run_on_folder({"explain", "--out", folder / "page.html"}).out, ::testing::HasSubstr("How coverage grew"));
  EXPECT_THAT(folder.read("page.html"), ::testing::HasSubstr("&lt;script&gt;alert(1)"));
  EXPECT_THAT(run_on_folder({"status", "--collisions", "--limit", "1"}).out,
              ::testing::HasSubstr("more; raise --limit"));
  EXPECT_TRUE(fails_with(run_on_folder({"explain", "--target", "2"}), 2, "--target is 2"));
  std::filesystem::remove_all(folder / "run/redis");
  EXPECT_TRUE(fails_with(run_on_folder({"explain"}), 3, "records are gone"));
  forge_anew({"picnic-l1-fs:t=2", "--attack", "cheat"});
  EXPECT_TRUE(fails_with(run_on_folder({"explain"}), 2, "keeps no record"));
}

}  // namespace
}  // namespace forsmith::testing
