#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "schemes/scheme.hpp"

namespace forsmith::testing {

/// The folder that FORSMITH_VECTORS names.
std::optional<std::filesystem::path> vectors_folder();

/// A JSON file in that folder.
nlohmann::ordered_json load_vectors(std::string_view file);

/// From libcrypto, so that a known answer does not rest on the code under test.
std::string sha256_hex(ByteView bytes);

/// A key and a deterministic signature of the SPHINCS+ kind. Bytes are hex.
struct KnownAnswer {
  std::string seed;
  std::string message;
  std::string public_key;
  std::string signature_sha256;
};

KnownAnswer read_known_answer(const nlohmann::ordered_json& entry);

/// Expects the scheme to give that key and signature, to accept it, and to reject it once damaged.
void expect_on_every_backend(const std::string& spec, const KnownAnswer& answer);

}  // namespace forsmith::testing

#define FORSMITH_NEEDS_VECTORS() \
  if (!::forsmith::testing::vectors_folder()) GTEST_SKIP() << "FORSMITH_VECTORS names no folder"
