#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "schemes/prehash.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

/// A folder with a key pair in `key` and `pub`, and a message in `message`.
class Signing : public ::testing::Test {
 protected:
  using Arguments = std::vector<std::string>;

  void SetUp() override {
    folder.write("message", "hello");
    ASSERT_TRUE(succeeds(keygen("key", "pub", {"--seed", to_hex(seed)})));
  }

  [[nodiscard]] Outcome run(Arguments arguments, const Arguments& more, const std::string& input = "") const {
    arguments.insert(arguments.begin() + 1, spec);
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_forsmith(arguments, {.input = input, .folder = folder.path()});
  }
  [[nodiscard]] Outcome keygen(const char* secret_key, const char* public_key, const Arguments& more = {}) const {
    return run({"keygen", "--secret-key", secret_key, "--public-key", public_key}, more);
  }
  [[nodiscard]] Outcome sign(const Arguments& more = {}, const char* signature = "signature") const {
    return run({"sign", "--secret-key", "key", "--message", "message", "--signature", signature}, more);
  }
  [[nodiscard]] Outcome verify(const Arguments& more = {}) const {
    return run({"verify", "--public-key", "pub", "--message", "message", "--signature", "signature"}, more);
  }
  [[nodiscard]] std::string library_signature(const Message& message, const Framing& framing = {}) const {
    const auto scheme = make_scheme(spec);
    return std::string(as_text(scheme->signer(scheme->generate(seed).secret_key)->sign(message, {.framing = framing})));
  }

  TemporaryFolder folder;
  std::string spec = "slh-dsa-shake-128f:h=4,d=2,k=8";
  Bytes seed = Bytes(48, 7);
};

TEST_F(Signing, KeysAreRawAndTheSecretOneIsPrivate) {
  const KeyPair keys = make_scheme(spec)->generate(seed);
  EXPECT_EQ(folder.read("key"), as_text(keys.secret_key));
  EXPECT_EQ(folder.read("pub"), as_text(keys.public_key));
  EXPECT_EQ(std::filesystem::status(folder / "key").permissions(), static_cast<std::filesystem::perms>(0600));
}

TEST_F(Signing, ASecretKeyIsReplacedOnlyByForce) {
  const std::string before = folder.read("key");
  EXPECT_TRUE(fails_with(keygen("key", "other"), 2, "--force"));
  EXPECT_TRUE(fails_with(keygen("other", "key"), 2, "holds a secret key"));
  EXPECT_TRUE(fails_with(keygen("key", "./key", {"--force"}), 2, "both name"));
  EXPECT_TRUE(fails_with(keygen("key", "absent/pub", {"--force"}), 3, "cannot write 'absent/pub'"));
  EXPECT_TRUE(fails_with(keygen("key", "pub", {"--force", "--seed", "00"}), 2, "the seed has 1 bytes"));
  EXPECT_TRUE(fails_with(sign({}, "key"), 2, "both name"));
  EXPECT_EQ(folder.read("key"), before);
  EXPECT_FALSE(std::filesystem::exists(folder / "other"));
  EXPECT_TRUE(succeeds(keygen("key", "pub", {"--force"})));
  EXPECT_NE(folder.read("key"), before);
}

TEST_F(Signing, IsHedgedUnlessDeterministic) {
  const std::string deterministic = library_signature(as_bytes("hello"));
  EXPECT_EQ(sign({"--deterministic"}, "-").out, deterministic);
  EXPECT_NE(sign({}, "-").out, sign({}, "-").out);
  EXPECT_EQ(nlohmann::ordered_json::parse(sign({"--json"}).out).at("hedged"), true);
  EXPECT_TRUE(succeeds(verify()));
}

TEST_F(Signing, AnInvalidSignatureIsAnAnswer) {
  const std::string valid = library_signature(as_bytes("hello"));
  for (const std::string& invalid :
       {library_signature(as_bytes("other")), valid + '\0', valid.substr(1), std::string()}) {
    folder.write("signature", invalid);
    const Outcome outcome = verify({"--json"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(nlohmann::ordered_json::parse(outcome.out).at("valid"), false);
  }
  folder.write("signature", to_hex(as_bytes(valid)) + "\r\n");
  EXPECT_TRUE(succeeds(verify()));
}

TEST_F(Signing, ContextAndPrehashAreBound) {
  const Prehash function = Prehash::parse("sha3-256");
  ASSERT_TRUE(succeeds(sign({"--deterministic", "--context", "ab", "--prehash", "SHA3-256"})));
  EXPECT_EQ(folder.read("signature"),
            library_signature(function.digest(as_bytes("hello")), {.context = {0xab}, .prehash_oid = function.oid()}));
  EXPECT_TRUE(succeeds(verify({"--context", "AB", "--prehash", "sha3-256"})));
  EXPECT_EQ(verify({"--context", "ab"}).exit_code, 1);
  EXPECT_EQ(verify({"--prehash", "sha3-256"}).exit_code, 1);
  EXPECT_TRUE(fails_with(sign({"--context", std::string(512, '0')}), 2, "at most 255"));
}

TEST_F(Signing, TheInternalInterfaceAddsNothing) {
  ASSERT_TRUE(succeeds(sign()));
  folder.write("message", std::string("\0\0hello", 7));
  EXPECT_TRUE(succeeds(verify({"--internal"})));
  EXPECT_TRUE(fails_with(verify({"--internal", "--context", "ab"}), 2, "not both"));
}

TEST_F(Signing, ADamagedSecretKeyIsRefused) {
  std::string key = folder.read("key");
  key.front() ^= 1;
  folder.write("key", key);
  EXPECT_TRUE(fails_with(sign(), 2, "root does not match"));
  folder.write("key", key.substr(1));
  EXPECT_TRUE(fails_with(sign(), 2, "has 63 bytes"));
  EXPECT_FALSE(std::filesystem::exists(folder / "signature"));
}

TEST_F(Signing, AStandardStreamHasOneUser) {
  EXPECT_TRUE(
      fails_with(run({"sign", "--secret-key", "-", "--message", "-", "--signature", "s"}, {}), 2, "cannot both"));
  EXPECT_TRUE(fails_with(sign({"--json"}, "-"), 2, "cannot both use standard output"));
  EXPECT_EQ(run({"sign", "--secret-key", "key", "--message", "-", "--signature", "-", "--deterministic"}, {}, "hi").out,
            library_signature(as_bytes("hi")));
}

using SlowSigning = Signing;

TEST_F(SlowSigning, ALongMessageFromAPipeIsStreamed) {
  constexpr std::size_t size = 64U << 20U;
  std::filesystem::resize_file(folder / "message", size);
  const Outcome signing =
      run_program({"sh", "-c", R"(cat message | "$0" sign "$1" --secret-key key --message - --signature signature)",
                   forsmith_command({}).front(), spec},
                  {.folder = folder.path()});
  const Outcome verifying = verify();
  EXPECT_TRUE(succeeds(signing));
  EXPECT_TRUE(succeeds(verifying));
  EXPECT_LT(std::max(signing.peak_memory, verifying.peak_memory), size / 2);
  std::filesystem::resize_file(folder / "message", size - 1);
  EXPECT_EQ(verify().exit_code, 1);
}

}  // namespace
}  // namespace forsmith::testing
