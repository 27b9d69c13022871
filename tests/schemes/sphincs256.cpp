#include "schemes/sphincs256/sphincs256.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

TEST(Sphincs256, AnySmallSetSignsAndRejectsAFlippedBit) {
  EXPECT_TRUE(rc::check([](const Bytes& message, bool simpira) {
    const unsigned layers = any_between(1, 2);
    const auto scheme =
        make_scheme(fmt::format("sphincs-{}:h={},d={},k={},a={}", simpira ? "simpira" : "256",
                                layers * any_between(1, 2), layers, any_between(1, 128), any_between(1, 8)));
    const KeyPair keys = scheme->generate(Bytes(scheme->sizes().seed, static_cast<std::uint8_t>(any_between(0, 255))));
    Bytes signature = scheme->signer(keys.secret_key)->sign(message);
    RC_ASSERT(scheme->verify(keys.public_key, message, signature));
    signature[any_between(sphincs256::node_bytes, static_cast<unsigned>(signature.size()) - 1)] ^=
        static_cast<std::uint8_t>(1U << any_between(0, 7));
    RC_ASSERT(!scheme->verify(keys.public_key, message, signature));
  }));
}

TEST(Sphincs256, TheIndexsSpareBitsMustBeZero) {
  const auto scheme = make_scheme("sphincs-256");
  const KeyPair keys = scheme->generate(Bytes(scheme->sizes().seed, 7));
  Bytes signature = scheme->signer(keys.secret_key)->sign({});
  ASSERT_TRUE(scheme->verify(keys.public_key, {}, signature));
  signature[sphincs256::prefix_bytes - 1] ^= 0x10U;
  EXPECT_FALSE(scheme->verify(keys.public_key, {}, signature));
}

TEST(SlowSphincs256Vectors, MatchOnEveryBackEnd) {
  FORSMITH_NEEDS_VECTORS();
  for (const auto& entry : load_vectors("sphincs-256/answers.json")) {
    const std::string spec = entry.at("scheme");
    for (const Backend backend : make_scheme(spec)->backends()) {
      const auto scheme = make_scheme(spec, backend);
      const KeyPair keys = scheme->generate(from_hex(entry.value("sk", "")));
      const Bytes message = from_hex(entry.value("message", ""));
      const Bytes signature = scheme->signer(keys.secret_key)->sign(message);
      EXPECT_EQ(sha256_hex(keys.public_key), entry.value("pk_sha256", "")) << spec << ' ' << backend_name(backend);
      EXPECT_EQ(sha256_hex(signature), entry.value("signature_sha256", "")) << spec << ' ' << backend_name(backend);
      EXPECT_TRUE(scheme->verify(keys.public_key, message, signature));
    }
  }
}

TEST(Sphincs256Vectors, WholeSignaturesVerifyAndTheStreamMatches) {
  FORSMITH_NEEDS_VECTORS();
  const auto primitives = load_vectors("sphincs-256/primitives.json");
  for (const Backend backend : available_backends()) {
    for (const std::string spec : {"sphincs-256", "sphincs-simpira"}) {
      const auto whole = load_vectors("sphincs-256/" + spec + "-whole.json");
      EXPECT_TRUE(make_scheme(spec, backend)
                      ->verify(from_hex(whole.value("pk", "")), from_hex(whole.value("message", "")),
                               from_hex(whole.value("signature", ""))));
    }
    const sphincs256::Parameters set;
    const sphincs256::Primitives functions(set.family, backend);
    for (const char* const name : {"chacha12_stream", "chacha12_stream_long"}) {
      for (const auto& entry : primitives.at(name)) {
        const auto bytes = entry.value("bytes", std::size_t{0});
        Bytes stream(64 * divide_up(bytes, 64));
        sphincs256::Secrets(set, functions, {})
            .expand(from_hex(entry.value("key", "")).data(), 0, stream.size() / 32, stream.data());
        stream.resize(bytes);
        EXPECT_EQ(sha256_hex(stream), entry.value("output_sha256", sha256_hex(from_hex(entry.value("output", "")))));
      }
    }
  }
}

}  // namespace
}  // namespace forsmith::testing
