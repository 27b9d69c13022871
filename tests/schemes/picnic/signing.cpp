#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numeric>
#include <random>
#include <string>

#include "schemes/catalogue.hpp"
#include "schemes/picnic/picnic.hpp"
#include "schemes/picnic/proof.hpp"
#include "schemes/picnic/rank.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace forsmith::picnic {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// A scheme with a fixed key, and a signature under it.
struct Signed {
  explicit Signed(const std::string& spec, Backend backend = Backend::fastest, unsigned threads = 1)
      : scheme(parse_parameters(SchemeSpec(spec)).value(), backend) {
    set_thread_count(threads);
    Bytes seed(scheme.sizes().seed);
    std::iota(seed.begin(), seed.end(), std::uint8_t{0x9d});
    keys = scheme.generate(seed);
    signature = scheme.signer(keys.secret_key)->sign(message);
  }

  [[nodiscard]] bool accepts(ByteView candidate) const { return scheme.verify(keys.public_key, message, candidate); }

  Picnic scheme;
  KeyPair keys;
  Bytes message = to_bytes("firmware 2.1");
  Bytes signature;
};

TEST(PicnicSigning, EverySetSignsAlikeOnEveryBackend) {
  for (const std::string& name : set_names()) {
    const Signed fast(name + ":t=40");
    EXPECT_TRUE(fast.accepts(fast.signature)) << name;
    EXPECT_FALSE(fast.scheme.verify(fast.keys.public_key, to_bytes("another"), fast.signature)) << name;
    EXPECT_EQ(Signed(name + ":t=40", Backend::portable).signature, fast.signature) << name;
    EXPECT_EQ(make_scheme(fast.scheme.name())->name(), fast.scheme.name());
  }
}

TEST(PicnicAlgebra, TheRankIsTheNumberOfIndependentRows) {
  std::mt19937_64 random(1);
  for (const std::size_t rank : {0U, 1U, 5U, 64U, 131U, 255U, 256U}) {
    // Adding rows to each other keeps the rank.
    std::vector<BitVector<256>> rows(260);
    for (std::size_t i = 0; i < rank; ++i) rows[i] = BitVector<256>::unit(i * 37 % 256);
    for (int step = 0; step < 10'000; ++step) {
      const std::size_t to = random() % rows.size();
      rows[to] ^= rows[(to + 1 + random() % (rows.size() - 1)) % rows.size()];
    }
    EXPECT_EQ(rank_of(rows), rank);
  }
}

TEST(PicnicSigning, BlocksAndThreadsDoNotChangeTheBytes) {
  for (const unsigned t : {1U, 2U, 32U, 33U, 48U, 49U, 127U, 128U, 129U, 255U, 256U, 257U, 513U, most_repetitions}) {
    const std::string spec = fmt::format("picnic-l1-ur:t={}", t);
    const Signed alone(spec, Backend::portable);
    const Signed shared(spec, Backend::fastest, 3);
    EXPECT_EQ(alone.signature, shared.signature) << spec;
    EXPECT_TRUE(shared.accepts(shared.signature)) << spec;
    EXPECT_TRUE(alone.accepts(shared.signature)) << spec;
  }
}

TEST(PicnicSigning, StreamsTheMessage) {
  const Signed whole("picnic-l1-fs:t=40");
  const Message streamed(whole.message.size(), [&](const Message::Sink& sink) {
    for (const std::uint8_t& byte : whole.message) sink({&byte, 1});
  });
  EXPECT_EQ(whole.scheme.signer(whole.keys.secret_key)->sign(streamed), whole.signature);
  EXPECT_TRUE(whole.scheme.verify(whole.keys.public_key, streamed, whole.signature));
}

TEST(SlowPicnicSigning, MeanSizesMatchThePublishedLayouts) {
  const std::vector<std::pair<std::string, double>> means = {{"picnic-l1-fs", 32864},
                                                             {"picnic-l1-ur", 53961},
                                                             {"picnic-l1-full", 30820},
                                                             {"picnic-l3-fs", 74140},
                                                             {"picnic-l3-ur", 121845},
                                                             {"picnic-l3-full", 68547},
                                                             {"picnic-l5-fs", 128184},
                                                             {"picnic-l5-ur", 209506},
                                                             {"picnic-l5-full", 121614},
                                                             {"picnic-l1-fs:t=438", 65696},
                                                             {"picnic-l1-ur:t=438", 107890},
                                                             {"picnic-l1-fs:t=55", 8278},
                                                             {"picnic-skinny-fs", 37463},
                                                             {"picnic-skinny-ur", 63159},
                                                             {"picnic-ascon-fs", 38339},
                                                             {"picnic-ascon-ur", 64911},
                                                             {"picnic-wots-lowmc-shake256-n17-fs", 7452.7},
                                                             {"picnic-wots-lowmc-ascon-n34-ur", 8387.7},
                                                             {"picnic-wots-skinny-skinny-n17-ur", 8607.7},
                                                             {"picnic-wots-skinny-skinny-n34-fs-chains", 9542.7},
                                                             {"picnic-wots-ascon-ascon-n17-fs", 8827.7},
                                                             {"picnic-wots-ascon-ascon-n34-ur-chains", 9762.7}};
  constexpr std::uint8_t samples = 8;
  for (const auto& [spec, mean] : means) {
    const Signed made(spec);
    const Parameters& set = made.scheme.set();
    EXPECT_NEAR(set.mean_signature_bytes(), mean, 0.7) << spec;

    const auto signer = made.scheme.signer(made.keys.secret_key);
    std::size_t total = 0;
    for (std::uint8_t i = 0; i < samples; ++i) total += signer->sign(Bytes{i}).size();
    // Party 2's key share is sent in two repetitions out of three.
    const auto varying_bytes = static_cast<double>(set.opening_bytes(1) - set.opening_bytes(0));
    const double error = varying_bytes * std::sqrt(set.repetitions * 2.0 / 9 / samples);
    EXPECT_NEAR(static_cast<double>(total) / samples, mean, 4 * error) << spec;
    EXPECT_LE(made.signature.size(), made.scheme.sizes().signature);
  }
}

TEST(PicnicVerifier, RejectsEveryOtherLength) {
  for (const char* spec :
       {"picnic-l1-fs:t=9", "picnic-l1-ur:t=9", "picnic-l1-full:t=9", "picnic-wots-lowmc-shake256-n17-fs:t=10"}) {
    const Signed made(spec);
    for (std::size_t size = 0; size < made.signature.size() + 64; ++size) {
      Bytes resized = made.signature;
      resized.resize(size);
      resized.shrink_to_fit();  // So that the sanitizer sees a read past the end.
      EXPECT_EQ(made.accepts(resized), size == made.signature.size()) << spec << " at " << size;
    }
  }
}

RC_GTEST_PROP(PicnicVerifier, RejectsAFlippedBit, ()) {
  static const std::array<Signed, 4> samples{Signed("picnic-l1-fs:t=41"), Signed("picnic-l1-ur:t=41"),
                                             Signed("picnic-l1-full:t=41"), Signed("picnic-ascon-fs:t=41")};
  for (const Signed& made : samples) {
    Bytes damaged = made.signature;
    add_bit(damaged, *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, 8 * damaged.size())), true);
    RC_ASSERT_FALSE(made.accepts(damaged));
  }
}

TEST(PicnicVerifier, RejectsEveryFlipInTheChallengesAndEverySpareBit) {
  const Signed made("picnic-l1-full:t=41");
  const auto expect_rejected = [&](const std::uint8_t* field, std::size_t first_bit, std::size_t end_bit) {
    for (std::size_t bit = first_bit; bit < end_bit; ++bit) {
      Bytes damaged = made.signature;
      add_bit(damaged, 8 * static_cast<std::size_t>(field - made.signature.data()) + bit, true);
      EXPECT_FALSE(made.accepts(damaged)) << bit;
    }
  };
  const Parameters& set = made.scheme.set();
  expect_rejected(made.signature.data(), 0, 8 * set.challenge_bytes());
  const Proof proof = decode_proof(set, made.signature).value();
  for (const Opening& opening : proof.openings) {
    expect_rejected(opening.transcript.data(), set.cipher->and_gates, 8 * opening.transcript.size());
    expect_rejected(opening.key_share.data(), set.cipher->block_bits, 8 * opening.key_share.size());
  }
}

TEST(PicnicVerifier, WotsRejectsAFlipInEachField) {
  const Signed made("picnic-wots-lowmc-shake256-n17-fs");
  const Proof proof = decode_proof(made.scheme.set(), made.signature).value();
  for (const Opening& opening : proof.openings) {
    for (const ByteView field : {proof.salt, opening.commitment, opening.transcript, opening.first_seed,
                                 opening.second_seed, opening.key_share}) {
      if (field.empty()) continue;
      Bytes damaged = made.signature;
      damaged[static_cast<std::size_t>(field.data() - made.signature.data())] ^= 1U;
      EXPECT_FALSE(made.accepts(damaged));
    }
  }
}

TEST(PicnicVerifier, WotsMissesAFlipInGatesThatCannotReachTheOutput) {
  for (const auto& [spec, accepted] : {std::pair("picnic-wots-ascon-ascon-n17-fs", true), {"picnic-ascon-fs", false}}) {
    const Signed made(spec);
    const ByteView transcript = decode_proof(made.scheme.set(), made.signature).value().openings[0].transcript;
    Bytes damaged = made.signature;
    damaged[static_cast<std::size_t>(&transcript.back() - made.signature.data())] ^= 1U;
    EXPECT_EQ(made.accepts(damaged), accepted) << spec;
  }
}

TEST(PicnicInput, BadSpecsAreNamed) {
  const auto expect_error = [](const char* spec, const char* text) {
    EXPECT_THAT([&] { (void)make_scheme(spec); }, ThrowsMessage<InputError>(HasSubstr(text))) << spec;
  };
  expect_error("picnic-l1-fs:t=0", "4095");
  expect_error("picnic-l1-fs:t=4096", "4095");
  expect_error("picnic-l1-fs:h=3", "'h'");
  expect_error("picnic-wots-ascon-ascon-n17-fs:t=54", "multiple of 5");
  expect_error("picnic-l1-fz", "picnic-l1-fs");
  EXPECT_EQ(make_scheme(" Picnic-L1-FS : T = 7 ")->name(), "picnic-l1-fs:t=7");
}

TEST(PicnicInput, BadKeysAreNamed) {
  const Signed made("picnic-l1-full:t=5");
  const auto expect_error = [&](std::size_t byte, std::uint8_t change, const char* text) {
    Bytes key = made.keys.secret_key;
    key[byte] ^= change;
    EXPECT_THAT([&] { (void)made.scheme.signer(key); }, ThrowsMessage<InputError>(HasSubstr(text)));
  };
  expect_error(0, 1, "id 11");
  expect_error(1, 1, "damaged");
  expect_error(17, 1, "must be zero");
  EXPECT_THROW((void)made.scheme.signer(made.keys.public_key), InputError);
  EXPECT_THROW((void)made.scheme.verify(made.keys.secret_key, made.message, made.signature), InputError);
  EXPECT_THROW((void)made.scheme.verify(made.keys.public_key, made.message, made.signature, {.context = {1}}),
               InputError);
}

TEST(PicnicInput, OnlyTheDesignersSetsGoWithoutAWarning) {
  for (const std::string& name : set_names()) {
    EXPECT_EQ(make_scheme(name)->warning().empty(), name.starts_with("picnic-l")) << name;
  }
  EXPECT_THAT(make_scheme("picnic-l1-fs:t=55")->warning(), HasSubstr("2^32.2"));
}

TEST(PicnicCircuits, HaveTheSizesThatTheirCiphersState) {
  for (const Cipher* cipher : all_ciphers) {
    EXPECT_EQ(cipher->circuit().gates().size(), cipher->and_gates) << cipher->name;
    EXPECT_EQ(cipher->circuit().block_bits(), cipher->block_bits) << cipher->name;
  }
}

}  // namespace
}  // namespace forsmith::picnic
