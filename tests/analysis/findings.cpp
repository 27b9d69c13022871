#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "analysis/audit/auditor.hpp"
#include "analysis/audit/chance.hpp"
#include "analysis/audit/unverified.hpp"
#include "analysis/margin.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A key, perhaps with a planted flaw, and what it has signed.
struct SignedByKey {
  explicit SignedByKey(const std::string& spec, const std::string& flaw = "", std::uint64_t seed = 1)
      : scheme(flaw.empty() ? make_scheme(spec) : plant_flaw(make_scheme(spec), parse_flaw(flaw))), random(seed) {
    keys = scheme->generate(draw(scheme->sizes().seed));
    signer = scheme->signer(keys.secret_key);
  }

  Bytes draw(std::size_t count) {
    Bytes bytes(count);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    return bytes;
  }
  void record(const Bytes& message, Bytes signature) {
    issued.push_back({{.line = issued.size() + 1}, Message().prefixed(message), std::move(signature)});
  }
  SignedByKey& sign(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const Bytes message = draw(8);
      record(message, signer->sign(message));
    }
    return *this;
  }
  [[nodiscard]] Audit audited(const AuditSettings& settings = {}) const {
    Auditor auditor(*scheme, keys.public_key, settings);
    for (const IssuedSignature& one : issued) auditor.add(one);
    return auditor.report();
  }
  [[nodiscard]] UnverifiedAudit unverified() const {
    UnverifiedAuditor auditor(UnverifiedLayout::of(*scheme), 1U << 30U);
    for (const IssuedSignature& one : issued) auditor.add(one.origin, one.signature);
    return auditor.report();
  }
  [[nodiscard]] std::string capture() const {
    std::string text;
    for (const IssuedSignature& one : issued)
      text += fmt::format("{},{}\n", to_hex(one.message.bytes()), to_hex(one.signature));
    return text;
  }

  std::unique_ptr<Scheme> scheme;
  std::mt19937_64 random;
  KeyPair keys;
  std::unique_ptr<Signer> signer;
  std::vector<IssuedSignature> issued;
};

template <class Items>
std::vector<std::string_view> kinds_in(const Items& items) {
  std::vector<std::string_view> names;
  for (const auto& item : items) names.push_back(words_for(item.kind).name);
  return names;
}

constexpr const char* findings_set = "slh-dsa-sha2-128f:h=12,d=6,k=8,a=4,w=16";

TEST(Findings, SlowAThousandSoundSignersShowNone) {
  const std::vector<std::string> others = {"", ",z=2", ",mitigation=pk-index", ",mitigation=extra-tree"};
  std::mt19937_64 random(15);
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    // Short nodes repeat by chance, and low trees make signatures meet.
    const std::uint64_t n = seed % 2 == 0 ? 4 : 5 + random() % 12;
    const std::uint64_t layers = 1 + random() % 3;
    const std::string tree = fmt::format("h={},d={}", layers * (1 + random() % 2), layers);
    const bool is_horst = seed % 100 == 99;
    const std::string spec =
        is_horst
            ? fmt::format("sphincs-256:{},k=3,a=4", tree)
            : fmt::format("{}:{},n={},w=4,k={},a={}{}", seed % 3 == 0 ? "sphincs+-shake-128f" : "slh-dsa-sha2-128f",
                          tree, n, 1 + seed % 7, 1 + seed % 5, seed % 10 == 0 ? others[seed / 10 % 4] : "");
    SignedByKey key(spec, "", seed);
    const bool is_hedged = !is_horst && random() % 2 == 0;
    for (std::uint64_t left = 2 + random() % 48; left > 0; --left) {
      const Bytes message = key.draw(random() % 3);
      key.record(message, key.signer->sign(message, {.randomness = is_hedged ? key.draw(n) : std::optional<Bytes>()}));
    }
    const Audit result = key.audited();
    ASSERT_EQ(result.signatures + result.duplicates, key.issued.size()) << spec;
    ASSERT_THAT(kinds_in(result.findings), IsEmpty()) << spec << " with seed " << seed;
    ASSERT_THAT(kinds_in(key.unverified().findings), IsEmpty()) << spec << " with seed " << seed;
  }
}

TEST(Findings, AnyNumberOfEventsCanBeHeldAgainstChance) {
  // The Poisson tails are 1.1e-6 at 9 events and 1.1e-7 at 10.
  EXPECT_FALSE(is_beyond_chance(9, 1));
  EXPECT_TRUE(is_beyond_chance(10, 1));
  EXPECT_FALSE(is_beyond_chance(10, 1, 100));
  for (const std::uint64_t events : {2'000ULL, 1'000'000ULL, 1ULL << 50U}) {
    for (const double mean : {1e-300, 1e-12, 1.0}) EXPECT_TRUE(is_beyond_chance(events, mean));
  }
  EXPECT_FALSE(is_beyond_chance(1'003'000, 1e6));
}

TEST(Findings, NodesThatRepeatByChanceAreNoFinding) {
  // With 4-byte nodes, these 100,000 secrets hold about one equal pair.
  SignedByKey key("slh-dsa-sha2-128f:n=4,h=16,d=16,k=128,a=1,w=2");
  EXPECT_THAT(kinds_in(key.sign(300).audited().findings), IsEmpty());
}

TEST(Findings, SharedForsSecretsNameTheIgnoredFields) {
  SignedByKey key(findings_set, "shared-fors");
  const Audit result = key.sign(100).audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("shared-secrets"));
  EXPECT_THAT(result.findings[0].summary, HasSubstr("ignore the tree index, the key pair"));
  EXPECT_EQ(result.findings[0].evidence[0].records.size(), 2);
  EXPECT_EQ(result.security_bits, result.findings[0].bits);
  EXPECT_LT(result.security_bits, 8);
  EXPECT_GT(result.subset_bits, 25);
  EXPECT_EQ(result.signatures_left, 0);
  EXPECT_THAT(kinds_in(key.unverified().findings), ElementsAre("shared-secrets"));
}

TEST(Findings, ATruncatedTreeIndexIsNamedWithItsBits) {
  const Audit result = SignedByKey(findings_set, "truncated-tree=3").sign(100).audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("shared-secrets"));
  EXPECT_THAT(result.findings[0].summary, ::testing::EndsWith("ignore the tree index from bit 3 up"));
}

TEST(Findings, TruncationShowsEvenIfNoSignatureVerifies) {
  SignedByKey key(findings_set);
  const auto& plain = dynamic_cast<const sphincs_plus::SphincsPlus&>(*key.scheme);
  const sphincs_plus::PublicKey public_key = plain.read_public_key(key.keys.public_key);
  for (IssuedSignature& one : key.sign(40).issued) {
    sphincs_plus::Anchor anchor = plain.open_fors(public_key, plain.frame(one.message), one.signature);
    anchor.instance.tree &= 3U;
    hypertree_sign(*public_key.suite, ByteView(key.keys.secret_key).first(16), anchor.instance, anchor.fors_key, 6,
                   ByteSpan(one.signature).subspan(plain.set().hypertree_offset()));
  }
  const Audit result = key.audited();
  ASSERT_NE(result.find(FindingKind::shared_secrets), nullptr);
  EXPECT_THAT(result.find(FindingKind::shared_secrets)->summary, HasSubstr("the tree index"));
}

TEST(Findings, WrongMessagesAreOnlyInvalidSignatures) {
  SignedByKey key("slh-dsa-sha2-128f:h=4,d=2,k=8,a=4");
  key.sign(100);
  for (std::size_t i = 0; i < 80; ++i) key.record(key.draw(8), key.issued[i].signature);
  const Audit result = key.audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("invalid-signatures"));
  EXPECT_LT(result.findings[0].bits, result.subset_bits - 1);
  key.issued.erase(key.issued.begin(), key.issued.begin() + 100);
  EXPECT_THAT(kinds_in(key.audited().findings), ElementsAre("invalid-signatures"));
  EXPECT_FALSE(key.audited().has_figure());
}

TEST(Findings, DamageIsLocated) {
  SignedByKey key("slh-dsa-sha2-128f:h=6,d=3,k=8,a=4");
  const auto& set = dynamic_cast<const sphincs_plus::SphincsPlus&>(*key.scheme).set();
  key.sign(1);
  const std::size_t layer_1 = set.hypertree_offset() + set.layer_bytes();
  for (const std::size_t at : {std::size_t{20}, layer_1, layer_1 + set.wots_bytes()})
    key.issued.emplace_back(IssuedSignature(key.issued[0])).signature[at] ^= 1U;
  key.issued.emplace_back(IssuedSignature(key.issued[0])).signature.pop_back();
  const Audit result = key.audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("invalid-signatures"));
  const auto says = [](const char* text) { return ::testing::Field(&FindingEvidence::text, HasSubstr(text)); };
  EXPECT_THAT(result.findings[0].evidence,
              ElementsAre(says("in the few-time part"), says("from layer 2 up; its chain nodes differ at layer 1"),
                          says("its path differs at layer 1"), says("bytes, not")));
}

TEST(Findings, FaultsShowAsReusedKeys) {
  const Audit result = SignedByKey(findings_set, "faults=0.5,verify").sign(100).audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("wots-reuse"));
  EXPECT_LT(result.security_bits, 16);
  EXPECT_EQ(result.findings[0].attack, "graft");
  EXPECT_EQ(result.limited_by, "wots-reuse");
  EXPECT_THAT(SignedByKey(findings_set, "faults=0.5,sign-twice").sign(100).audited().findings, IsEmpty());
}

TEST(Findings, AnInvalidSignatureRevealsItsChainPositionsToo) {
  SignedByKey key("slh-dsa-sha2-128f:h=2,d=1,k=8,a=4");
  const auto& plain = dynamic_cast<const sphincs_plus::SphincsPlus&>(*key.scheme);
  const sphincs_plus::PublicKey public_key = plain.read_public_key(key.keys.public_key);
  key.sign(1);
  IssuedSignature faulty = key.issued[0];
  const auto instance = plain.open_fors(public_key, plain.frame(faulty.message), faulty.signature).instance;
  hypertree_sign(*public_key.suite, ByteView(key.keys.secret_key).first(16), instance, key.draw(16), 1,
                 ByteSpan(faulty.signature).subspan(plain.set().hypertree_offset()));
  key.issued.push_back(faulty);
  const Audit result = key.audited();
  EXPECT_THAT(kinds_in(result.findings), ::testing::UnorderedElementsAre("wots-reuse", "invalid-signatures"));
  EXPECT_LT(result.find(FindingKind::wots_reuse)->bits, 70);

  // Ten records with wrong messages fill the room for chain nodes. The reuse then cannot be confirmed, but it counts.
  key.issued.pop_back();
  key.sign(30);
  for (std::size_t i = 1; i <= 10; ++i) key.record(key.draw(8), key.issued[i].signature);
  EXPECT_GT(key.audited({.memory_bytes = 400'000}).security_bits, 5);
  key.issued.push_back(faulty);
  const Audit cramped = key.audited({.memory_bytes = 400'000});
  ASSERT_THAT(kinds_in(cramped.findings), ElementsAre("invalid-signatures"));
  EXPECT_LT(cramped.security_bits, 3);
}

TEST(Findings, CountersChangeNothing) {
  const std::string spec = std::string(findings_set) + ",sum=240,z=3";
  const Audit sound = SignedByKey(spec).sign(60).audited();
  EXPECT_EQ(sound.signatures, 60);
  EXPECT_THAT(kinds_in(sound.findings), IsEmpty());
  EXPECT_NEAR(sound.subset_bits, sound.expected_subset_bits, 3);
  for (const auto& [flaw, kind] : {std::pair{"shared-fors", "shared-secrets"},
                                   {"faults=0.5,verify", "wots-reuse"},
                                   {"public-r", "public-r"},
                                   {"fixed-r", "repeated-r"}}) {
    EXPECT_THAT(kinds_in(SignedByKey(spec, flaw).sign(30).audited().findings), ElementsAre(kind));
  }
}

TEST(Findings, FreshForsSecretsShowOnOneMessageSignedTwice) {
  SignedByKey key(findings_set, "fresh-fors");
  for (int i = 0; i < 2; ++i) key.record({1}, key.signer->sign(Bytes{1}));
  const Audit result = key.audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("wots-reuse"));
  EXPECT_THAT(result.findings[0].summary, HasSubstr("on layer 0"));
}

TEST(Findings, APublicOrRepeatedRIsFound) {
  EXPECT_THAT(kinds_in(SignedByKey(findings_set, "public-r").sign(1).audited().findings), ElementsAre("public-r"));
  const Audit fixed = SignedByKey(findings_set, "fixed-r").sign(2).audited();
  EXPECT_THAT(kinds_in(fixed.findings), ElementsAre("repeated-r"));
  EXPECT_LT(fixed.security_bits, fixed.subset_bits);
}

TEST(Findings, ABiasedBitShowsWhereNoInstanceRepeats) {
  SignedByKey key("slh-dsa-sha2-128f:n=8,h=40,d=40,k=2,a=2,w=4");
  const auto& plain = dynamic_cast<const sphincs_plus::SphincsPlus&>(*key.scheme);
  std::erase_if(key.sign(120).issued, [&](const IssuedSignature& one) {
    return plain.open_fors(plain.read_public_key(key.keys.public_key), plain.frame(one.message), one.signature)
                   .instance.tree %
               2 ==
           1;
  });
  const Audit result = key.audited();
  ASSERT_THAT(kinds_in(result.findings), ElementsAre("crowded-instances"));
  EXPECT_THAT(result.findings[0].summary, HasSubstr("bit 1 "));
}

TEST(Findings, WhatTheInputCannotShowIsNotTested) {
  EXPECT_THAT(kinds_in(SignedByKey(findings_set).sign(1).audited().not_tested),
              ElementsAre("shared-secrets", "wots-reuse", "repeated-r", "crowded-instances", "message-ignored"));
  EXPECT_THAT(kinds_in(SignedByKey(findings_set).sign(50).audited().not_tested), ElementsAre("message-ignored"));
}

TEST(Findings, PastTheMemoryLimitTheSampleIsStated) {
  const Audit result = SignedByKey(findings_set, "shared-fors").sign(60).audited({.memory_bytes = 150'000});
  EXPECT_EQ(result.signatures, 60);
  EXPECT_THAT(result.sampled, ::testing::Contains(HasSubstr("memory limit")));
  EXPECT_THAT(kinds_in(result.findings), ElementsAre("shared-secrets"));
}

TEST(Findings, SignaturesLeftKeepTheLevel) {
  SignedByKey key("slh-dsa-sha2-128f:h=12,d=6,k=20,a=4");
  const Audit result = key.sign(20).audited({.level = 50});
  const Margin margin(*key.scheme);
  EXPECT_GE(margin.security_bits(20 + result.signatures_left.value()), 50);
  EXPECT_LT(margin.security_bits(40 + result.signatures_left.value()), 50);
}

TEST(Findings, AnInstanceNumberKeepsAllItsBits) {
  const Audit result = SignedByKey("slh-dsa-sha2-128f:h=66,d=33,k=2,a=2,n=4").sign(10).audited();
  const InstanceExposure highest =
      std::ranges::max(result.instances, {}, [](const InstanceExposure& one) { return one.position.tree; });
  EXPECT_GT(std::stod(highest.number()), 0x1p64);
  EXPECT_DOUBLE_EQ(std::stod(highest.number()), 4 * static_cast<double>(highest.position.tree));
}

TEST(Findings, TheCommandGatesOnThem) {
  SignedByKey key(findings_set, "shared-fors");
  const TemporaryFolder folder;
  const std::string public_key = folder.write("pub", to_hex(key.keys.public_key));
  const std::string capture = folder.write("capture.csv", key.sign(40).capture());
  const auto audit_with = [&](const std::string& path, const std::string& option) {
    return run_forsmith({"audit", findings_set, "--public-key", public_key, path, "--json", option});
  };
  const Outcome plain = audit_with(capture, "--top=1");
  ASSERT_TRUE(succeeds(plain));
  const auto json = nlohmann::json::parse(plain.out);
  EXPECT_EQ(json["findings"][0]["kind"], "shared-secrets");
  EXPECT_EQ(json["findings"][0]["evidence"][0]["records"][0]["file"], capture);
  EXPECT_EQ(json["security_bits"], json["findings"][0]["bits"]);
  EXPECT_EQ(audit_with(capture, "--strict").exit_code, 1);
  EXPECT_EQ(audit_with(capture, "--require=20").exit_code, 1);

  const std::string wrong = folder.write("wrong.csv", "00," + to_hex(key.issued[0].signature) + "\n");
  const Outcome none = audit_with(wrong, "--top=1");
  EXPECT_EQ(none.exit_code, 1);
  EXPECT_TRUE(nlohmann::json::parse(none.out)["security_bits"].is_null());
}

TEST(Findings, TheUnverifiedCommandNeedsNoSchemeAndNoKey) {
  const TemporaryFolder folder;
  const std::string flawed = folder.write("flawed.csv", SignedByKey(findings_set, "shared-fors").sign(24).capture());
  const std::string sound = folder.write("sound.csv", SignedByKey(findings_set).sign(24).capture());
  const auto with_layout = [](const std::string& path, const std::string& range) {
    return run_forsmith(
        {"audit", "--unverified", "--node-bytes", "16", "--few-time", range, "--strict", "--json", path});
  };
  const Outcome found = with_layout(flawed, "16:656");
  EXPECT_EQ(found.exit_code, 1) << found.err;
  const auto json = nlohmann::json::parse(found.out);
  EXPECT_EQ(json["findings"][0]["kind"], "shared-secrets");
  EXPECT_TRUE(json["security_bits"].is_null());
  EXPECT_EQ(run_forsmith({"audit", findings_set, "--unverified", "--strict", "--json", flawed}).out, found.out);
  EXPECT_TRUE(succeeds(with_layout(sound, "16:656")));
  EXPECT_EQ(with_layout(sound, "16:65536").exit_code, 1);
  EXPECT_TRUE(fails_with(with_layout(sound, "16:650"), 2, "whole nodes"));
  EXPECT_TRUE(fails_with(run_forsmith({"audit", "--unverified", sound}), 2, "needs SCHEME"));
}

}  // namespace
}  // namespace forsmith::testing
