#include "schemes/planted/planted.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

/// One key of a small set, with a sound signer and a flawed one.
struct SoundAndPlanted {
  explicit SoundAndPlanted(std::string_view flaw, std::string_view spec = "slh-dsa-sha2-128f:h=6,d=3,k=4,a=2")
      : scheme(plant_flaw(make_scheme(spec), parse_flaw(flaw))),
        standard(&dynamic_cast<const sphincs_plus::SphincsPlus&>(scheme->specification())),
        keys(scheme->generate(Bytes(scheme->sizes().seed, 7))),
        sound(standard->signer(keys.secret_key)),
        flawed(scheme->signer(keys.secret_key)) {}

  struct Tally {
    int changed = 0;
    int invalid = 0;
  };
  /// Compares the flawed signer with the sound one.
  [[nodiscard]] Tally tally(int messages) const {
    Tally tally;
    for (int i = 0; i < messages; ++i) {
      const Bytes message = to_bytes(std::to_string(i));
      const Bytes signature = flawed->sign(message);
      tally.changed += signature != sound->sign(message) ? 1 : 0;
      tally.invalid += standard->verify(keys.public_key, message, signature) ? 0 : 1;
    }
    return tally;
  }
  /// How many different FORS secrets so many signatures reveal.
  [[nodiscard]] std::size_t fors_secrets(int messages) const {
    const sphincs_plus::Parameters& set = standard->set();
    std::set<Bytes> secrets;
    for (int i = 0; i < messages; ++i) {
      const Bytes signature = flawed->sign(to_bytes(std::to_string(i)));
      for (unsigned tree = 0; tree < set.k; ++tree) {
        secrets.insert(to_bytes(ByteView(signature).subspan(set.n + tree * set.fors_tree_bytes(), set.n)));
      }
    }
    return secrets.size();
  }

  std::unique_ptr<Scheme> scheme;
  const sphincs_plus::SphincsPlus* standard;
  KeyPair keys;
  std::unique_ptr<Signer> sound;
  std::unique_ptr<Signer> flawed;
};

TEST(Planted, FlawsChangeSignaturesThatStillVerify) {
  for (const char* flaw : {"shared-fors", "public-r", "truncated-tree=1", "fresh-fors", "fixed-r"}) {
    const SoundAndPlanted planted(flaw);
    EXPECT_EQ(planted.flawed->public_key(), planted.keys.public_key) << flaw;
    const auto [changed, invalid] = planted.tally(20);
    EXPECT_GE(changed, 15) << flaw;
    EXPECT_EQ(invalid, 0) << flaw;
  }
}

TEST(Planted, CompactSetsTakeFlawsToo) {
  for (const char* flaw : {"shared-fors", "public-r", "faults=1,verify"}) {
    const SoundAndPlanted planted(flaw, "sphincs+-sha2-128f-robust:h=4,d=2,k=4,a=2,sum=240,z=3");
    const auto [changed, invalid] = planted.tally(4);
    EXPECT_GE(changed, 3) << flaw;
    EXPECT_EQ(invalid, 0) << flaw;
  }
}

TEST(Planted, SecretsAreSharedAsTheAddressSays) {
  EXPECT_EQ(SoundAndPlanted("shared-fors").fors_secrets(60), 4 * 4);
  EXPECT_EQ(SoundAndPlanted("truncated-tree=0").fors_secrets(200), 4 * 4 * 4);
  EXPECT_EQ(SoundAndPlanted("fresh-fors").fors_secrets(60), 60 * 4);
}

TEST(Planted, PublicRIsThatOfAZeroKeyEvenWhenHedged) {
  const SoundAndPlanted planted("public-r");
  Bytes zeroed = planted.keys.secret_key;
  std::fill_n(zeroed.begin() + 16, 16, 0);
  const Bytes message = to_bytes("m");
  EXPECT_EQ(planted.flawed->sign(message, {.hedged = true}), planted.standard->signer(zeroed)->sign(message));
}

TEST(Planted, FaultsComeAtTheirRateAndMostVerify) {
  // A quarter of the faults hit the signing leaf. The margins are four standard deviations.
  const auto [changed, invalid] = SoundAndPlanted("faults=0.5").tally(400);
  EXPECT_NEAR(changed, 200, 40);
  EXPECT_NEAR(invalid, 50, 27);
}

TEST(Planted, VerifyingStopsOnlyInvalidSignaturesAndSigningTwiceStopsAll) {
  const auto verified = SoundAndPlanted("faults=0.5,verify").tally(100);
  EXPECT_GT(verified.changed, 20);
  EXPECT_EQ(verified.invalid, 0);
  EXPECT_EQ(SoundAndPlanted("faults=0.5,sign-twice").tally(100).changed, 0);
  const SoundAndPlanted hopeless("faults=1,sign-twice", "slh-dsa-sha2-128f:n=8,h=2,d=2,k=1,a=1,w=4");
  EXPECT_THROW((void)hopeless.flawed->sign(Bytes()), EnvironmentError);
}

TEST(Planted, FaultsRepeatForASeedInAnyOrderButNotForAMessage) {
  const SoundAndPlanted one("faults=1");
  const SoundAndPlanted other("faults=1");
  const Bytes message = to_bytes("m");
  const Bytes first = one.flawed->sign(message);
  (void)other.flawed->sign(to_bytes("something else"));
  EXPECT_EQ(other.flawed->sign(message), first);
  EXPECT_NE(one.flawed->sign(message), first);
  const auto reseeded = plant_flaw(make_scheme(one.scheme->name()), parse_flaw("faults=1"), to_bytes("seed"));
  EXPECT_NE(reseeded->signer(one.keys.secret_key)->sign(message), first);
}

TEST(Planted, PrefixesStartTheSignatures) {
  for (const char* flaw : {"shared-fors", "public-r", "fixed-r", "faults=1", "fresh-fors"}) {
    for (const std::size_t bytes : {16, 100, 1500}) {
      const NumberedMessages messages{as_bytes("label"), 3, 2};
      Bytes prefixes(2 * bytes);
      SoundAndPlanted(flaw).flawed->prefixes(messages, packed_out(prefixes.data(), bytes));
      const Bytes signature = SoundAndPlanted(flaw).flawed->sign(messages[1]);
      EXPECT_TRUE(same_bytes(ByteView(prefixes).last(bytes), ByteView(signature).first(bytes))) << flaw << bytes;
    }
  }
}

TEST(Planted, ReadsAndRefusesFlaws) {
  EXPECT_EQ(parse_flaw(" Faults = 0.5 , Sign-Twice").name(), "faults=0.5,sign-twice");
  for (const std::string& name : flaw_names()) EXPECT_EQ(parse_flaw(parse_flaw(name).name()), parse_flaw(name));
  const auto planting = [](const char* flaw, const char* spec = "slh-dsa-sha2-128f") {
    return [=] { (void)plant_flaw(make_scheme(spec), parse_flaw(flaw)); };
  };
  EXPECT_THAT(planting("fault"), refuses("did you mean 'faults'"));
  EXPECT_THAT(planting(""), refuses("not one of"));
  EXPECT_THAT(planting("faults=2"), refuses("at most 1"));
  EXPECT_THAT(planting("faults=0"), refuses("above 0"));
  EXPECT_THAT(planting("fixed-r=1"), refuses("takes no value"));
  EXPECT_THAT(planting("public-r,faults"), refuses("defence 'faults' is not one of"));
  EXPECT_THAT(planting("fresh-fors,sign-twice"), refuses("never release"));
  EXPECT_THAT(planting("faults,twice"), refuses("sign-twice"));
  EXPECT_THAT(planting("faults", "slh-dsa-sha2-128-24"), refuses("only one layer"));
  EXPECT_THAT(planting("truncated-tree=63"), refuses("would drop nothing"));
  EXPECT_THAT(planting("faults", "sphincs-256"), refuses("only in SLH-DSA"));
}

}  // namespace
}  // namespace forsmith::testing
