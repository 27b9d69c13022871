#include "tests/support/vectors.hpp"

#include <gtest/gtest.h>
#include <openssl/sha.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"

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

void expect_on_every_backend(const std::string& spec, const KnownAnswer& answer) {
  for (const Backend backend : make_scheme(spec)->backends()) {
    SCOPED_TRACE(spec + ' ' + std::string(backend_name(backend)));
    const auto scheme = make_scheme(spec, backend);
    const KeyPair keys = scheme->generate(from_hex(answer.seed));
    EXPECT_EQ(to_hex(keys.public_key), answer.public_key);
    const Bytes message = from_hex(answer.message);
    Bytes signature = scheme->signer(keys.secret_key)->sign(message);
    EXPECT_EQ(signature.size(), scheme->sizes().signature);
    EXPECT_EQ(sha256_hex(signature), answer.signature_sha256);
    EXPECT_TRUE(scheme->verify(keys.public_key, message, signature));
    signature.back() ^= 1U;
    EXPECT_FALSE(scheme->verify(keys.public_key, message, signature));
  }
}

}  // namespace forsmith::testing
