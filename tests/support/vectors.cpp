#include "tests/support/vectors.hpp"

#include <gtest/gtest.h>
#include <openssl/sha.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace forsmith::testing {

std::optional<std::filesystem::path> vectors_folder() {
  const char* const folder = std::getenv("FORSMITH_VECTORS");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return folder;
}

nlohmann::ordered_json load_vectors(std::string_view file) {
  const std::filesystem::path path = vectors_folder().value_or("") / file;
  std::ifstream stream(path);
  if (!stream) throw std::runtime_error("cannot read " + path.string());
  return nlohmann::ordered_json::parse(stream);
}

std::string sha256_hex(ByteView bytes) {
  Bytes digest(SHA256_DIGEST_LENGTH);
  SHA256(bytes.data(), bytes.size(), digest.data());
  return to_hex(digest);
}

KnownAnswer read_known_answer(const nlohmann::ordered_json& entry) {
  return {entry.at("seed"), entry.at("message"), entry.at("pk"), entry.at("signature_sha256")};
}

void expect_known_answer(const Scheme& scheme, const KnownAnswer& answer) {
  SCOPED_TRACE(scheme.name());
  const KeyPair keys = scheme.generate(from_hex(answer.seed));
  EXPECT_EQ(to_hex(keys.public_key), answer.public_key);
  const Bytes message = from_hex(answer.message);
  const Bytes signature = scheme.signer(keys.secret_key)->sign(message);
  EXPECT_EQ(signature.size(), scheme.sizes().signature);
  EXPECT_EQ(sha256_hex(signature), answer.signature_sha256);
  EXPECT_TRUE(scheme.verify(keys.public_key, message, signature));
  Bytes damaged = signature;
  damaged.back() ^= 1U;
  EXPECT_FALSE(scheme.verify(keys.public_key, message, damaged));
}

}  // namespace forsmith::testing
