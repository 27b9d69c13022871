#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <atomic>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/counter_search.hpp"
#include "schemes/sphincs_plus/fors.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "schemes/sphincs_plus/wots.hpp"
#include "schemes/sphincs_plus/wots_c.hpp"
#include "support/parallel.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

using sphincs_plus::ConstantSum;

void expect_compact_answers(bool named_sets) {
  const auto entries = load_vectors("compact/answers.json");
  std::atomic<unsigned> checked = 0;
  parallel_for(entries.size(), [&](std::size_t i) {
    const std::string spec = entries.at(i).at("scheme");
    if ((spec.find(':') == std::string::npos) != named_sets) return;
    expect_on_every_backend(spec, read_known_answer(entries.at(i)));
    ++checked;
  });
  EXPECT_GE(checked, 12U);
}

TEST(Compact, ReducedAnswersMatchOnEveryBackEnd) {
  FORSMITH_NEEDS_VECTORS();
  expect_compact_answers(false);
}

TEST(SlowCompact, NamedSetsMatchOnEveryBackEnd) {
  FORSMITH_NEEDS_VECTORS();
  expect_compact_answers(true);
}

TEST(Compact, BuiltInAnswers) {
  // Recorded from a build that matched every published vector. Each is a spec, PK.root and the signature's SHA-256.
  const std::vector<std::array<std::string, 3>> answers = {
      {"sphincs+c-shake-128f:h=4,d=2,k=5", "e8e7a54b938012e89ea39ab793ce93c4",
       "cea51c3c60a02c4182c67ff6ea070aa807fe9ffbdbc64dc208685e05ab78bd54"},
      {"sphincs+c-shake-192s-robust:h=2,d=2,k=5,a=4", "3693dc357d35532038dd277d57c50b2e37c419c82824f49e",
       "6de5b9134595bc416e2743cfca6d2d655709798dcdf6d0adcb426fc5460b9ade"},
      {"slh-dsa-sha2-192f:h=4,d=2,k=5,w=32,sum=600,z=6", "924955c47eea6d75590b72e559867a476a3e2d9b8a28edfb",
       "2811932ffc660412a2c5d919e163a9e3cc955e35713b38b336440855d4b0d1d0"},
      {"sphincs+-haraka-128f-robust:h=2,d=1,k=5,sum=250,z=9", "d6e3fac5121c8f7ac6c4ebede44a61ab",
       "35e942e376967d81e7196d0c4d814f5b6a9ef8b3e9d948d0aabde507edf36178"},
      {"slh-dsa-shake-128f:h=4,d=2,k=5,sum=240,z=6,mitigation=extra-tree", "e8e7a54b938012e89ea39ab793ce93c4",
       "f83cd78d548a1dc8b501bbf3db7999f36d3c5cd26ece277662aff1d4c8c933b6"},

  };
  for (const auto& [spec, root, signature_sha256] : answers) {
    const std::string seed_part = to_hex(Bytes(root.size() / 2, 0x5a));
    expect_on_every_backend(spec, {seed_part + seed_part + seed_part, "616263", seed_part + root, signature_sha256});
  }
}

/// A key with one layer, whose secrets let a test sign with any counter, as a dishonest signer could.
class CounterSigner {
 public:
  explicit CounterSigner(const std::string& spec)
      : scheme(sphincs_plus::parse_parameters(SchemeSpec(spec)).value(), Backend::fastest),
        keys(scheme.generate(Bytes(scheme.sizes().seed, 7))),
        key(scheme.read_public_key(keys.public_key)),
        sk_seed(scheme.set().n, 7) {}

  /// The signature that is right in all else, whatever the FORS+C counter gives; and whether it gives the zero bits.
  [[nodiscard]] std::pair<Bytes, bool> with_fors_counter(const Message& message, std::uint32_t counter) const {
    const sphincs_plus::Parameters& set = scheme.set();
    Bytes signature(set.signature_bytes());
    store_big_endian(counter, &signature[set.n], 4);
    Bytes output(2 + scheme.layout().bytes());
    key.suite->h_msg(repeated(ByteView(signature).first(set.n)), key.root,
                     {&message, repeated(ByteView(signature).subspan(set.n, 4))},
                     packed_out(output.data(), output.size()));
    const std::uint8_t* const digest = &output[bytes_for_bits(set.z)];
    const sphincs_plus::Position instance = scheme.layout().instance(digest);
    const Bytes roots = fors_sign(*key.suite, sk_seed, instance, scheme.layout().leaves(digest), &signature[set.n + 4]);
    hypertree_sign(*key.suite, sk_seed, instance, fors_public_key(*key.suite, instance, roots), 1,
                   ByteSpan(signature).subspan(set.hypertree_offset()));
    return {signature, output[0] % (1U << set.z) == 0};
  }

  /// The same for the WOTS+C counter; and the digest that it gives.
  [[nodiscard]] std::pair<Bytes, Bytes> with_wots_counter(const Message& message, std::uint32_t counter) const {
    Bytes signature = scheme.signer(keys.secret_key)->sign(message);
    const sphincs_plus::Anchor anchor = scheme.open_fors(key, message, signature);
    Bytes digest(scheme.set().n);
    sphincs_plus::CountedNode(*key.suite, anchor.instance, anchor.fors_key).digests(counter, 1, digest.data());
    sphincs_plus::WotsKeys(*key.suite, sk_seed, {&anchor.instance, 1})
        .reveal(0, ConstantSum(scheme.set()).digits(digest.data()),
                ByteSpan(signature).subspan(scheme.set().hypertree_offset()));
    store_big_endian(counter, &signature[signature.size() - 4], 4);
    return {signature, digest};
  }

  sphincs_plus::SphincsPlus scheme;
  KeyPair keys;
  sphincs_plus::PublicKey key;
  Bytes sk_seed;
};

TEST(Compact, TheVerifierTakesAnyForsCounterWithTheZeroBitsExceptZero) {
  const CounterSigner signer("sphincs+-shake-128f:n=8,h=1,d=1,k=3,a=2,w=4,z=2");
  std::array<std::array<unsigned, 2>, 2> seen{};
  for (std::uint8_t number = 0; number < 24; ++number) {
    const Bytes message = {number};
    for (const std::uint32_t counter : {0U, 1U, 0xffffffffU}) {
      const auto [signature, has_zeros] = signer.with_fors_counter(message, counter);
      EXPECT_EQ(signer.scheme.verify(signer.keys.public_key, message, signature), has_zeros && counter != 0);
      ++seen.at(counter == 0 ? 0 : 1).at(has_zeros ? 1 : 0);
    }
  }
  EXPECT_THAT(seen, ::testing::Each(::testing::Each(::testing::Gt(0U))));
}

TEST(Compact, TheVerifierRejectsAZeroWotsCounterAWrongSumAndASetZeroBit) {
  // 32 bits are 10 digits of 3 bits, then 2 bits that must be zero.
  const CounterSigner signer("sphincs+-shake-128f:n=4,h=1,d=1,k=1,a=1,w=8,sum=35");
  std::array<unsigned, 4> seen{};
  for (unsigned number = 0; number < 2000 && std::ranges::min(seen) < 2; ++number) {
    const Bytes message = to_bytes(std::to_string(number));
    // There are only four FORS keys to sign, so the counter must vary too. A zero counter is tried on further keys.
    const CounterSigner other(fmt::format("sphincs+-shake-128f:n=4,h=3,d=1,k={},a=1,w=8,sum=35", 1 + number % 64));
    for (const auto& [who, counter] : {std::pair{&other, 0U}, {&signer, number + 1}}) {
      const auto [signature, digest] = who->with_wots_counter(message, counter);
      unsigned sum = 0;
      for (unsigned bit = 0; bit < 30; ++bit) sum += (unsigned{digest[bit / 8]} >> (bit % 8) & 1U) << (bit % 3);
      const std::array faults = {counter == 0, sum != 35, digest[3] >= 64};
      const auto count = std::ranges::count(faults, true);
      EXPECT_EQ(who->scheme.verify(who->keys.public_key, message, signature), count == 0);
      if (count <= 1) ++seen.at(static_cast<std::size_t>(std::ranges::find(faults, true) - faults.begin()));
    }
  }
  EXPECT_THAT(seen, ::testing::Each(::testing::Ge(2U)));
}

TEST(Compact, AnySmallSetSignsAndItsPrefixesAreRight) {
  const std::vector<std::string> names = {
      "slh-dsa-shake-128f",          "slh-dsa-sha2-128f",          "sphincs+-sha2-128f-robust", "sphincs+-haraka-128f",
      "sphincs+-haraka-128f-robust", "sphincs+-ascon-128f-robust", "sphincs+-skinny-128f",      "sphincs+c-shake-128f"};
  const std::vector<std::string> mitigations = {"none", "pk-index", "extra-tree"};
  EXPECT_TRUE(rc::check([&](const Bytes& message) {
    const unsigned n = any_between(4, 32);
    const unsigned w = 1U << any_between(1, 3);
    const unsigned keys_given = any_between(1, 3);
    const auto scheme = make_scheme(fmt::format(
        "{}:n={},h=2,d={},k={},a={},w={},mitigation={}{}{}", *rc::gen::elementOf(names), n, any_between(1, 2),
        any_between(1, 9), any_between(1, 4), w, *rc::gen::elementOf(mitigations),
        keys_given != 1 ? fmt::format(",sum={}", ConstantSum(n, w).middle_sum() + any_between(0, 4) - 2) : "",
        keys_given != 2 ? fmt::format(",z={}", any_between(1, 9)) : ""));
    RC_ASSERT(make_scheme(shortest_spec(*scheme))->name() == scheme->name());
    const KeyPair keys = scheme->generate(Bytes(scheme->sizes().seed, static_cast<std::uint8_t>(any_between(0, 255))));
    const auto signer = scheme->signer(keys.secret_key);
    const NumberedMessages numbered{message, 7, 2};
    const Bytes signature = signer->sign(numbered[1]);
    RC_ASSERT(scheme->verify(keys.public_key, numbered[1], signature));
    for (const unsigned bytes :
         {any_between(1, n + 4), n + 4, any_between(1, static_cast<unsigned>(signature.size()))}) {
      Bytes prefixes(2 * bytes);
      signer->prefixes(numbered, packed_out(prefixes.data(), bytes));
      RC_ASSERT(as_text(signature).starts_with(as_text(ByteView(prefixes).last(bytes))));
    }
  }));
}

TEST(Compact, TheCountedDigestIsAChainStepWithTheMaskOfCounterZero) {
  for (const char* const family : {"sha2", "shake", "haraka", "ascon", "skinny"}) {
    for (const char* const rest : {"128f-simple", "128f-robust", "256f-simple", "256f-robust"}) {
      const auto set = sphincs_plus::parse_parameters(SchemeSpec(fmt::format("sphincs+-{}-{}", family, rest))).value();
      const auto suite = make_suite(set, Bytes(set.n, 1), Backend::fastest);
      const Bytes node(set.n, 2);
      const sphincs_plus::Address address(sphincs_plus::Address::Type::wots_counter, {3, 4, 5});
      Bytes step(set.n);
      Bytes counted(set.n);
      suite->hash({&address, 1}, repeated(node), step.data());
      sphincs_plus::CountedNode(*suite, {3, 4, 5}, node).digests(0, 1, counted.data());
      EXPECT_EQ(counted, step) << set.name();
    }
  }
}

TEST(Compact, ASearchFindsTheLeastCounterOnAnyNumberOfThreads) {
  for (const unsigned threads : {1U, 3U}) {
    set_thread_count(threads);
    for (const std::uint32_t least : {1U, 8U, 9U, 2048U, 2049U, 2305U, 1'000'003U}) {
      EXPECT_EQ(sphincs_plus::first_counter([&](std::uint32_t first, std::size_t count) {
                  EXPECT_GT(first, 0U);
                  return first >= least ? 0 : std::min<std::size_t>(least - first, count);
                }),
                least);
    }
  }
  set_thread_count(0);
}

TEST(Compact, ALongMessageIsReadOnlyAFewTimes) {
  const Bytes text(5000, 1);
  for (const char* const spec : {"slh-dsa-sha2-128f:h=2,k=2,z=13", "sphincs+-haraka-128f:h=2,k=2,z=13"}) {
    const auto scheme = make_scheme(spec);
    const KeyPair keys = scheme->generate(Bytes(48, 1));
    std::atomic<unsigned> reads = 0;
    const Bytes signature = scheme->signer(keys.secret_key)->sign(Message(text.size(), [&](const Message::Sink& sink) {
      ++reads;
      sink(text);
    }));
    EXPECT_LE(reads, 3U);
    EXPECT_TRUE(scheme->verify(keys.public_key, text, signature));
  }
}

TEST(Compact, WordsAreCountedAsEnumerationCountsThem) {
  // One byte at w=4 is four digits, so all 256 words can be listed.
  const ConstantSum code(1, 4);
  for (const std::vector<unsigned>& least : {std::vector{0U, 0U, 0U, 0U}, {1, 0, 2, 0}, {3, 1, 1, 2}}) {
    for (unsigned sum = 0; sum <= 13; ++sum) {
      double words = 0;
      for (unsigned value = 0; value < 256; ++value) {
        const auto digest = static_cast<std::uint8_t>(value);
        if (code.accepts(&digest, sum) && std::ranges::equal(code.digits(&digest), least, std::greater_equal()))
          ++words;
      }
      EXPECT_EQ(code.words_above(least, sum), words);
    }
  }
  // At w=2 the counts are binomial coefficients.
  const double log_words = std::lgamma(257) - std::lgamma(171) - std::lgamma(87);  // NOLINT(concurrency-mt-unsafe)
  EXPECT_NEAR(std::log(0x1p256 / ConstantSum(32, 2).tries_by_sum()[170]), log_words, 1e-9);
}

TEST(Compact, SpecsTakeTheMiddleSumAndRefuseLongSearches) {
  EXPECT_EQ(make_scheme("SPHINCS+C-shake-128s")->name(),
            "sphincs+c-shake-128s-simple:n=16,h=66,d=11,k=9,a=13,w=128,sum=1143,z=18");
  EXPECT_THAT(make_scheme("sphincs+c-shake-128f:w=64")->name(), ::testing::EndsWith("w=64,sum=662,z=8"));
  EXPECT_EQ(shortest_spec(*make_scheme("sphincs+c-shake-128f:n=17,sum=240")),
            "sphincs+c-shake-128f-simple:n=17,sum=240");
  for (const auto& [name, bytes] : {std::pair{"128s", 6304U},
                                    {"128f", 14904},
                                    {"192s", 13776},
                                    {"192f", 33016},
                                    {"256s", 26096},
                                    {"256f", 46884}}) {
    EXPECT_EQ(make_scheme(fmt::format("sphincs+c-shake-{}-robust", name))->sizes().signature, bytes);
  }
  for (const auto& [pairs, cause] : {std::pair{"z=27", "from 1 to 26"},
                                     {"z=0", "from 1 to 26"},
                                     {"sum=0", "from 108 to 372"},
                                     {"sum=373", "from 108 to 372"},
                                     {"sum=481", "n=16,w=16"},
                                     {"sum=-1", "from 108 to 372"},
                                     {"w=3,sum=9", "power of two"}}) {
    EXPECT_THAT([spec = fmt::format("slh-dsa-shake-128f:{}", pairs)] { static_cast<void>(make_scheme(spec)); },
                refuses(cause));
  }
  EXPECT_NO_THROW(static_cast<void>(make_scheme("slh-dsa-shake-128f:sum=372,z=26")));
}

}  // namespace
}  // namespace forsmith::testing
