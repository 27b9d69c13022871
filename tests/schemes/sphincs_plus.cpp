#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "schemes/prehash.hpp"
#include "support/parallel.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

TEST(SphincsPlus, BuiltInAnswers) {
  // Recorded from a build that matched every published vector. Each is a spec, PK.root and the signature's SHA-256.
  const std::vector<std::array<std::string, 3>> answers = {
      {"slh-dsa-shake-128f:h=6,d=3", "479873dbfa5f6b71ded7bde89952f49e",
       "ba0b2aeb7ef0a14f3be987db7e293dc9024e64d7a05647234cab4ede16b3a093"},
      {"slh-dsa-sha2-192f:h=4,d=2,k=5", "b549f442f0b45adef03444233a596b667ae15fc62b622f5c",
       "623a588878cbd16910ad6dc3ddc10b998f1dd7ac595e7a190e6b1de8c0148d99"},
      {"sphincs+-shake-128f-robust:h=4,d=2,k=5", "08cef154a9b10be08879f6f92405dbb3",
       "a69a8202e69229f7f646ad0858c17b29460ffae6aeb09027113e811860ff4651"},
      {"sphincs+-haraka-128f:h=4,d=2,k=5", "a8ec0e3254f1e383e5079992ff4e021f",
       "7f02431e8c295a42c05c8b87e71bce15d5d64fad5a0a7f5b9e1d6489e62c1265"},
      {"sphincs+-ascon-128f:n=8,h=4,d=2,k=5", "8289c35b6edff4bf",
       "b2c60ed54a4320364a2b112d621825f53e154e62b29a016fc7f7b30ec4b0abdc"},
      {"sphincs+-skinny-128f-robust:h=2,d=1,k=3,a=4,w=4", "37a3bca168ece978508b198e56fd1c88",
       "2999850bfa0ede7c2b60be959c20a62bf426540764130dc2b4cfad9e9a06efb2"},
      {"slh-dsa-shake-128f:h=4,d=2,k=5,mitigation=pk-index", "3c4af15d7e46084d75e72b5ae536e143",
       "f2e165f86edd21bfcf98722980c4f748e738f43887cbb6b15fbf0eb4b4ba063a"},
      {"slh-dsa-shake-128f:h=4,d=2,k=5,mitigation=extra-tree", "3c4af15d7e46084d75e72b5ae536e143",
       "d666b85d5b2cd27d67d16dc6e545ef19d71a6212474cb73c6eb8552143b81305"},
  };
  for (const auto& [spec, root, signature_sha256] : answers) {
    const std::string seed_part = to_hex(Bytes(root.size() / 2, 0x5a));
    expect_on_every_backend(spec, {seed_part + seed_part + seed_part, "616263", seed_part + root, signature_sha256});
  }
}

TEST(SphincsPlus, AnySmallSetSignsAndRejectsAFlippedBit) {
  const std::vector<std::string> names = {"slh-dsa-shake-128f",         "slh-dsa-sha2-128f",
                                          "sphincs+-sha2-128f-robust",  "sphincs+-haraka-128f",
                                          "sphincs+-ascon-128f-robust", "sphincs+-skinny-128f"};
  const std::vector<std::string> mitigations = {"none", "pk-index", "extra-tree"};
  EXPECT_TRUE(rc::check([&](const Bytes& message) {
    const unsigned layers = any_between(1, 2);
    const auto scheme =
        make_scheme(fmt::format("{}:n={},h={},d={},k={},a={},w={},mitigation={}", *rc::gen::elementOf(names),
                                any_between(4, 32), layers * any_between(1, 2), layers, any_between(1, 9),
                                any_between(1, 5), 1U << any_between(1, 3), *rc::gen::elementOf(mitigations)));
    const KeyPair keys = scheme->generate(Bytes(scheme->sizes().seed, static_cast<std::uint8_t>(any_between(0, 255))));
    const auto signer = scheme->signer(keys.secret_key);
    Bytes signature = signer->sign(message);
    RC_ASSERT(scheme->verify(keys.public_key, message, signature));

    Bytes prefix(any_between(1, static_cast<unsigned>(signature.size())));
    const NumberedMessages numbered{message, 7, 1};
    signer->prefixes(numbered, packed_out(prefix.data(), prefix.size()));
    RC_ASSERT(as_text(signer->sign(numbered[0])).starts_with(as_text(prefix)));

    // With so few leaves, another R may well select the same, so the flip comes later.
    signature[any_between(static_cast<unsigned>(signature.size()) - 16, static_cast<unsigned>(signature.size()) - 1)] ^=
        1U;
    RC_ASSERT(!scheme->verify(keys.public_key, message, signature));
    RC_ASSERT(!scheme->verify(keys.public_key, message, ByteView(signature).subspan(1)));
  }));
}

TEST(SphincsPlus, PrefixesAreRightWhereAQueryNumberCarries) {
  for (const char* const spec :
       {"slh-dsa-sha2-128f:h=2,k=2,a=2", "sphincs+-haraka-128f:h=2,k=2,a=2", "sphincs-256:h=2,k=2,a=2"}) {
    const auto scheme = make_scheme(spec);
    const auto signer = scheme->signer(scheme->generate(Bytes(scheme->sizes().seed, 1)).secret_key);
    const NumberedMessages messages{as_bytes("label"), (std::uint64_t{1} << 32U) - 3, 262};
    Bytes storage(16 * messages.count);
    const OutRows prefixes = packed_out(storage.data(), 16);
    signer->prefixes(messages, prefixes);
    for (const std::size_t row : {0U, 2U, 3U, 258U, 259U, 261U})
      EXPECT_TRUE(same_bytes({prefixes[row], 16}, ByteView(signer->sign(messages[row])).first(16)))
          << spec << ' ' << row;
  }
}

TEST(SphincsPlus, ThreadsDoNotChangeTheBytes) {
  for (const char* const spec : {"slh-dsa-sha2-128s:h=12,d=2,a=10", "sphincs-256:h=8,a=12"}) {
    const auto scheme = make_scheme(spec);
    const auto signer = scheme->signer(scheme->generate(Bytes(scheme->sizes().seed, 1)).secret_key);
    set_thread_count(1);
    const Bytes alone = signer->sign({});
    set_thread_count(5);
    EXPECT_EQ(signer->sign({}), alone);
  }
}

TEST(SphincsPlus, SpecsAreReadLooselyAndPrintedInFull) {
  EXPECT_EQ(make_scheme(" SLH-DSA-SHAKE-128F : H = 28 , mitigation=none")->name(),
            "slh-dsa-shake-128f:n=16,h=28,d=14,k=33,a=6,w=16");
  EXPECT_EQ(make_scheme("ascon-sign-128f")->name(), "sphincs+-ascon-128f-simple:n=16,h=66,d=22,k=33,a=6,w=16");
  EXPECT_EQ(shortest_spec(*make_scheme("slh-dsa-sha2-128f:h=44,d=22,w=4")), "slh-dsa-sha2-128f:h=44,d=22,w=4");
  for (const auto& [pairs, cause] : {std::pair{"h=12,d=5", "does not divide"},
                                     {"w=3", "power of two"},
                                     {"n=3", "n="},
                                     {"h=6,h=6", "twice"},
                                     {"h=31,d=1", "at most 30"},
                                     {"h=70,d=35", "tree index"},
                                     {"q=1", "q"},
                                     {"mitigation=pk-indx", "pk-index"}}) {
    EXPECT_THAT([spec = fmt::format("slh-dsa-shake-128f:{}", pairs)] { static_cast<void>(make_scheme(spec)); },
                refuses(cause));
  }
}

TEST(SphincsPlus, TheDraftSetsHaveTheirPublishedSizes) {
  EXPECT_EQ(make_scheme("slh-dsa-sha2-128-24")->sizes().signature, 3856);
  EXPECT_EQ(make_scheme("slh-dsa-shake-192-24")->sizes().signature, 7752);
  EXPECT_EQ(make_scheme("slh-dsa-shake-256-24")->sizes().signature, 14944);
}

class SlowSphincsPlusVectors : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { FORSMITH_NEEDS_VECTORS(); }
};

TEST_P(SlowSphincsPlusVectors, MatchOnEveryBackEnd) {
  const auto entries = load_vectors(GetParam());
  parallel_for(entries.size(), [&](std::size_t i) {
    auto entry = entries.at(i);
    if (!entry.contains("seed"))
      entry["seed"] = entry.value("sk_seed", "") + entry.value("sk_prf", "") + entry.value("pk_seed", "");
    expect_on_every_backend(entry.at("scheme"), read_known_answer(entry));
  });
}

INSTANTIATE_TEST_SUITE_P(, SlowSphincsPlusVectors,
                         ::testing::Values("slh-dsa/reduced.json", "sphincs-plus/answers.json",
                                           "lightweight/ascon-sign.json", "mitigations/answers.json"));

/// Visits each case of an ACVP file, with its group's fields merged in, on each back end.
void for_each_acvp_case(std::string_view file,
                        const std::function<void(const Scheme&, const nlohmann::ordered_json&)>& visit) {
  std::vector<nlohmann::ordered_json> cases;
  auto vectors = load_vectors(file);
  for (auto& group : vectors.at("testGroups")) {
    const auto tests = std::move(group.at("tests"));
    for (const auto& test : tests) cases.emplace_back(group).update(test);
  }
  parallel_for(cases.size(), [&](std::size_t i) {
    const std::string set = cases[i].at("parameterSet");
    for (const Backend backend : make_scheme(set)->backends()) visit(*make_scheme(set, backend), cases[i]);
  });
}

Bytes hex_field(const nlohmann::ordered_json& entry, const char* field) { return from_hex(entry.value(field, "")); }

TEST(SlowAcvp, KeysMatch) {
  FORSMITH_NEEDS_VECTORS();
  for_each_acvp_case("slh-dsa/keyGen.json", [](const Scheme& scheme, const auto& test) {
    const KeyPair keys =
        scheme.generate(concatenate({hex_field(test, "skSeed"), hex_field(test, "skPrf"), hex_field(test, "pkSeed")}));
    EXPECT_EQ(keys.secret_key, hex_field(test, "sk"));
    EXPECT_EQ(keys.public_key, hex_field(test, "pk"));
  });
}

TEST(SlowAcvp, SignaturesMatchInAllThreeInterfaces) {
  FORSMITH_NEEDS_VECTORS();
  for_each_acvp_case("slh-dsa/sigGen.json", [](const Scheme& scheme, const auto& test) {
    SignOptions options{.framing = {.context = hex_field(test, "context"),
                                    .internal = test.value("signatureInterface", "") == "internal"}};
    if (!test.value("deterministic", true)) options.randomness = hex_field(test, "additionalRandomness");
    Bytes message = hex_field(test, "message");
    if (test.value("preHash", "") == "preHash") {
      const Prehash function = Prehash::parse(test.value("hashAlg", ""));
      message = function.digest(message);
      options.framing.prehash_oid = function.oid();
    }
    const Bytes key = hex_field(test, "sk");
    const Bytes signature = scheme.signer(key)->sign(message, options);
    EXPECT_EQ(from_hex(sha256_hex(signature)), hex_field(test, "signatureSha256")) << test.value("tcId", 0);
    EXPECT_TRUE(scheme.verify(ByteView(key).last(key.size() / 2), message, signature, options.framing));
  });
}

TEST(Acvp, VerdictsMatch) {
  FORSMITH_NEEDS_VECTORS();
  for_each_acvp_case("slh-dsa/sigVer.json", [](const Scheme& scheme, const auto& test) {
    EXPECT_EQ(scheme.verify(hex_field(test, "pk"), hex_field(test, "message"), hex_field(test, "signature"),
                            {.internal = true}),
              test.value("testPassed", false))
        << test.value("tcId", 0);
  });
}

}  // namespace
}  // namespace forsmith::testing
