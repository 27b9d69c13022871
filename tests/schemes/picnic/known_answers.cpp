#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "schemes/catalogue.hpp"
#include "schemes/picnic/picnic.hpp"
#include "support/text.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::picnic {
namespace {

using testing::load_vectors;
using testing::sha256_hex;

Bytes hex_field(const nlohmann::ordered_json& entry, const char* name) {
  return from_hex(entry.at(name).get<std::string>());
}

void expect_on_every_backend(const std::string& spec, ByteView secret_key, const Bytes& message,
                             const std::string& sha256) {
  for (const Backend backend : ProofSystem::backends()) {
    SCOPED_TRACE(fmt::format("{} on {}", spec, backend_name(backend)));
    const auto scheme = make_scheme(spec, backend);
    const auto signer = scheme->signer(secret_key);
    const Bytes signature = signer->sign(message);
    EXPECT_EQ(sha256_hex(signature), sha256);
    EXPECT_TRUE(scheme->verify(signer->public_key(), message, signature));
  }
}

TEST(PicnicKnownAnswers, BuiltIn) {
  struct Answer {
    std::string scheme, seed, message, sha256;
  };
  // From the designers' optimised code, and from the program behind ePrint 2021/1298.
  const std::vector<Answer> answers = {
      {"picnic-l1-fs", "7a08d79ea676f3fadcb4b0fdd6dd22235e5d2698ea09afbd94a8958b2fb09ffe", "a7",
       "776948880bbd347e94d5a527894972b297dbab2e133ee90908a3ef489a469622"},
      {"picnic-l1-ur", "679f54790cf363b65da509c22a01bda8e62720066693e5466d31196e89c5a635", "a5",
       "d0ba6fc2efd83dbb5f2a4ad1369ebef26f794c88fd964a98539ce9b63c1fc643"},
      {"picnic-l1-full", "df530a1ff5f25248cb30387d29dcce0b80ec656eb2e6584f777f24926ed28eab3c80", "6d",
       "556d5bb6f3bdaf71a7e4dcd0ef1d768c82a61097c47fa5a3a37c2fca8ab46e55"},
      {"picnic-l3-ur",
       "5844c2946b473fff6c003481c6879812e9b709234a1d4ffc69ca95cecd24b43c467157ffd604f2daccf77acc6c6c9f6d", "f7",
       "e7327d9bf1265555ab977bc952c92f786d952740b70de5633af507e1c8639363"},
      {"picnic-skinny-fs", "4766a27abd71c7ef0ab9d67ca5728de60c1a72eba1846012b5e04a631ab7b534", "8301a3",
       "0527c64919c29df56dcb090773a4012d6311058fab35fc1d01c596eec78ed669"},
      {"picnic-ascon-ur", "b90ffc7ef0b0cb484a60ff15c467f306b9cf5583030e4790c2472ac116b2012e", "af116c",
       "bf211e37c46cb621f460cf1a06cb764ced39bddb9bbe52ef489e514e41f88e09"},
      {"picnic-wots-lowmc-shake256-n17-fs", "902bf77d38ebdfa6b12286ffb8b50c276c5709b8ed3597e270c14bc232c07ab8",
       "35501f", "fe13c9355b846e85d0cd2e352dcc9cf979a946b5c474eabde1ecad18faf62a1a"},
      {"picnic-wots-lowmc-shake256-n17-ur-chains", "e4a2e102ace82318a08fe16a8a2546bb0c075dffd1a72a4391482f143621d907",
       "8c5df3", "3ee7ded4cdd9c779933cba4cbc6bbbdccbba16c2961dba4de074b851889760b1"},
  };
  for (const Answer& answer : answers) {
    const KeyPair keys = make_scheme(answer.scheme)->generate(from_hex(answer.seed));
    expect_on_every_backend(answer.scheme, keys.secret_key, from_hex(answer.message), answer.sha256);
  }
}

TEST(PicnicKnownAnswers, KeysAndSignatures) {
  FORSMITH_NEEDS_VECTORS();
  std::size_t checked = 0;
  for (const char* file : {"picnic/answers.json", "picnic/variants.json"}) {
    const auto vectors = load_vectors(file);
    for (const auto& entry : vectors.at("signatures")) {
      const std::string spec = entry.at("scheme");
      const Bytes secret_key = hex_field(entry, "sk");
      const std::size_t block = secret_key.size() / 3;
      const KeyPair keys = make_scheme(spec)->generate(
          concatenate({ByteView(secret_key).subspan(1, block), ByteView(secret_key).last(block)}));
      EXPECT_EQ(keys.secret_key, secret_key);
      EXPECT_EQ(keys.public_key, hex_field(entry, "pk"));
      expect_on_every_backend(spec, secret_key, hex_field(entry, "message"), entry.at("signature_sha256"));
      ++checked;
    }
  }
  EXPECT_EQ(checked, 52U);
}

TEST(PicnicKnownAnswers, PublishedSignaturesVerify) {
  FORSMITH_NEEDS_VECTORS();
  const auto entries = load_vectors("picnic/answers.json").at("whole_signatures");
  ASSERT_EQ(entries.size(), 2U);
  for (const auto& entry : entries) {
    for (const Backend backend : ProofSystem::backends()) {
      EXPECT_TRUE(make_scheme(entry.at("scheme").get<std::string>(), backend)
                      ->verify(hex_field(entry, "pk"), hex_field(entry, "message"), hex_field(entry, "signature")));
    }
  }
}

TEST(PicnicKnownAnswers, Encryptions) {
  FORSMITH_NEEDS_VECTORS();
  const auto expect_all = [](const nlohmann::ordered_json& entries, const char* name_field) {
    ASSERT_FALSE(entries.empty());
    for (const auto& entry : entries) {
      const std::string name = entry.at(name_field);
      const auto* const cipher = std::ranges::find(all_ciphers, name, &Cipher::name);
      ASSERT_NE(cipher, all_ciphers.end()) << name;
      EXPECT_EQ((*cipher)->circuit().encrypt(hex_field(entry, "key"), hex_field(entry, "plaintext")),
                hex_field(entry, "ciphertext"))
          << name;
    }
  };
  expect_all(load_vectors("picnic/answers.json").at("lowmc"), "instance");
  expect_all(load_vectors("picnic/variants.json").at("one_way"), "circuit");
}

Bytes constants_in_drawing_order(const LowMcShape& shape) {
  const LowMcConstants constants = generate_lowmc_constants(shape);
  Bytes all;
  const auto append_rows = [&](const LowMcConstants::Matrix& rows) {
    for (const auto& row : rows) {
      Bytes bytes(bytes_for_bits(shape.block_bits));
      row.add_to_bytes(0, bytes, shape.block_bits);
      append(all, bytes);
    }
  };
  std::ranges::for_each(constants.linear_layers, append_rows);
  append_rows(constants.round_constants);
  std::ranges::for_each(constants.key_matrices, append_rows);
  return all;
}

TEST(PicnicKnownAnswers, LowMcConstants) {
  FORSMITH_NEEDS_VECTORS();
  const auto entries = load_vectors("picnic/answers.json").at("lowmc_constants");
  ASSERT_EQ(entries.size(), 6U);
  for (const auto& entry : entries) {
    const std::string name = entry.at("instance");
    const auto parts = split(name, '-');
    const auto number = [&](std::size_t i) { return std::stoul(std::string(parts.at(i))); };
    EXPECT_EQ(sha256_hex(constants_in_drawing_order({number(1), number(2), number(3)})),
              entry.at("sha256").get<std::string>())
        << name;
  }
}

}  // namespace
}  // namespace forsmith::picnic
