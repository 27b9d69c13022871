// Files that other software wrote, through the built program.

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

/// A folder in which shell lines run, with `forsmith` and `openssl` as commands.
class InputFiles : public ::testing::Test {
 protected:
  [[nodiscard]] Outcome shell(const std::string& lines) const {
    const char* const prelude = R"(forsmith() { "$0" "$@"; }; openssl() { "$FORSMITH_OPENSSL" "$@"; })";
    return run_program(
        {"bash", "-eo", "pipefail", "-c", fmt::format("{}\n{}", prelude, lines), forsmith_command({}).front()},
        {.folder = folder.path()});
  }

  /// That `verify` exits so, and says these words.
  [[nodiscard]] ::testing::AssertionResult verify(const std::string& arguments, int exit_code,
                                                  const std::string& words = "") const {
    const Outcome outcome = shell("forsmith verify " + arguments);
    return ::testing::AssertionResult(outcome.exit_code == exit_code &&
                                      (outcome.out + outcome.err).find(words) != std::string::npos)
           << arguments << ": exit " << outcome.exit_code << ": " << outcome.out << outcome.err;
  }

  struct Audited {
    int valid = 0;
    int duplicates = 0;
    std::vector<std::string> invalid;
    std::vector<std::string> skipped;
    std::size_t peak_memory = 0;
  };

  [[nodiscard]] Audited audit(const std::string& arguments) const {
    const Outcome outcome = shell("forsmith audit --json " + arguments);
    EXPECT_LE(outcome.exit_code, 1) << outcome.err;
    const auto result = nlohmann::ordered_json::parse(outcome.out);
    const auto names = [&](const char* list) {
      std::vector<std::string> found;
      for (const auto& item : result.at(list))
        found.push_back(std::filesystem::path(item.at("file").get<std::string>()).filename());
      std::ranges::sort(found);
      return found;
    };
    EXPECT_EQ(result.at("invalid"), result.at("bad_records").size());
    return {result.at("signatures"), result.at("duplicates"), names("bad_records"), names("skipped_files"),
            outcome.peak_memory};
  }

  /// Changes the first place where the text stands in a file.
  void tamper(const std::string& name, const std::string& text) const {
    std::string content = folder.read(name);
    content.at(content.find(text)) ^= 1;
    folder.write(name, content);
  }

  TemporaryFolder folder;
};

TEST_F(InputFiles, VerifySaysWhyNot) {
  ASSERT_TRUE(succeeds(shell(R"(S=slh-dsa-sha2-128f:h=4,d=2
    forsmith keygen $S --secret-key key --public-key pub; echo release > m; echo other > other
    sign() { forsmith sign $1 --secret-key $2 --message m --signature "${@:3}"; }
    sign $S key pure; sign $S key hashed --prehash sha3-384; sign $S key internal --internal
    sign $S key named --context-text 'fw v1'
    forsmith keygen sphincs+-sha2-128f:h=4,d=2 --secret-key old.key --public-key old.pub
    sign sphincs+-sha2-128f:h=4,d=2 old.key old
    forsmith sign $S --secret-key key --prehash sha256 --digest $(sha256sum < m | cut -c1-64) --signature digested
    base64 pure > base64; base64 -w0 pure | tr +/ -_ | tr -d = > url; (cat pure; echo) > newline; cat pure m > attached
    head -c 1000 pure > short; : > empty; cp pure m.sig)")));
  const auto with = [](const std::string& rest) { return "slh-dsa-sha2-128f:h=4,d=2 --public-key pub " + rest; };
  for (const char* rest :
       {"--message m --signature base64", "--message m --signature url", "m.sig", "--message m --signature - < url",
        "--message m --signature named --context 6677207631", "--message - --prehash sha256 --signature digested < m",
        "--digest $(sha256sum < m | cut -c1-64) --prehash sha256 --signature digested"}) {
    EXPECT_TRUE(verify(with(rest), 0));
  }
  for (const auto& [signature, reason] : std::vector<std::pair<std::string, std::string>>{
           {"newline", "4897 bytes, not 4896; the extra byte is a newline, and the first 4896 are a valid"},
           {"attached", "the extra 8 bytes are the message"},
           {"short", "cut short"},
           {"empty", "it is empty"},
           {"pub", "the length of a public key"},
           {"hashed", "--prehash sha3-384"},
           {"internal", "with --internal"},
           {"pure --prehash sha256", "in the pure mode"},
           {"pure --context-text a", "with no context"},
           {"named", "the context"}}) {
    EXPECT_TRUE(verify(with("--message m --signature " + signature), 1, reason));
  }
  EXPECT_TRUE(verify(with("--message other --signature m.sig"), 1, "was changed"));
  EXPECT_TRUE(verify("slh-dsa-sha2-128f:h=4,d=2 --public-key old.pub --message m --signature old", 1, "SPHINCS+ 3.1"));
  EXPECT_TRUE(verify(with("--signature pure"), 2, "--message"));
  EXPECT_TRUE(verify(with("--signature m.sig --message ''"), 2, "needs a file name"));
  EXPECT_TRUE(verify(with("--signature pure --digest 00 --prehash sha256"), 2, "sha2-256 needs 32"));
  EXPECT_TRUE(verify("--public-key pub m.sig", 2, "SCHEME is required"));
}

using SlowInputFiles = InputFiles;

TEST_F(SlowInputFiles, AJsonArrayOnOneLineIsStreamed) {
  const auto scheme = make_scheme("slh-dsa-sha2-128f:h=4,d=2");
  const KeyPair keys = scheme->generate_random();
  folder.write("pub", as_text(keys.public_key));
  std::ofstream capture(folder / "capture.json");
  constexpr int records = 400;
  for (int i = 0; i < records; ++i) {
    const Bytes message = to_bytes(std::to_string(i));
    capture << fmt::format(R"({}{{"note":"{}","message":"{}","signature":"{}"}})", i == 0 ? '[' : ',',
                           std::string(1U << 18U, 'x'), to_hex(message),
                           to_hex(scheme->signer(keys.secret_key)->sign(message)));
  }
  capture << ']' << std::flush;
  const Audited result = audit("slh-dsa-sha2-128f:h=4,d=2 --threads 2 --public-key pub capture.json");
  EXPECT_EQ(result.valid, records);
  EXPECT_LT(result.peak_memory, std::filesystem::file_size(folder / "capture.json") * 2 / 3);
}

/// Has a certificate authority, ca.key and issued/ca.pem, and another of the same name, old.key and old.pem.
class SlowOpenSslFiles : public InputFiles {
 protected:
  void SetUp() override {
    if (std::getenv("FORSMITH_OPENSSL") == nullptr) GTEST_SKIP() << "FORSMITH_OPENSSL names no program";
    ASSERT_TRUE(succeeds(shell(R"(mkdir issued
      root() { openssl req -x509 -newkey SLH-DSA-SHA2-128f -noenc -keyout $1 -out $2 -subj /CN=Root -addext subjectKeyIdentifier=hash; }
      root ca.key issued/ca.pem; root old.key old.pem; openssl pkey -in ca.key -pubout -out ca.pub
      openssl req -new -newkey ed25519 -noenc -keyout device.key -out device.csr -subj /CN=Device)")));
  }

  [[nodiscard]] Outcome issue(const std::string& lines) const {
    return shell(R"(cd issued
      certify() { openssl x509 -req -in ../device.csr -CA ca.pem -CAkey ../ca.key "$@"; }
      cms() { openssl cms -sign -signer ca.pem -inkey ../ca.key -md sha256 "$@"; }
      )" + lines);
  }
};

TEST_F(SlowOpenSslFiles, EveryKindIsValid) {
  ASSERT_TRUE(succeeds(issue(R"(
    certify -out pem.crt; certify -outform DER -out der.cer; certify -text -out printed.pem
    (certify; certify) > chain.pem; (certify -outform DER; certify -outform DER) > chain.der
    certify > ../bundled.pem; openssl crl2pkcs7 -nocrl -certfile ../bundled.pem -out bundle.p7b
    openssl req -new -key ../ca.key -subj /CN=Root -out request.csr
    printf '[ca]\ndefault_ca=d\n[d]\ndatabase=../index\ndefault_md=default\ndefault_crl_days=1\n' > ../ca.cnf; : > ../index
    openssl ca -config ../ca.cnf -gencrl -cert ca.pem -keyfile ../ca.key -out revoked.crl
    for name in raw base64 a b c d; do printf "$name\n\x01" > $name; done; printf 'two\nlines\n' > text; cp text ../text
    openssl pkeyutl -sign -inkey ../ca.key -in raw -out raw.sig
    openssl pkeyutl -sign -inkey ../ca.key -in base64 | base64 > base64.sig
    cms -binary -in a -outform DER -out a.p7s; cms -binary -in b -outform PEM -out b.p7s -keyid -nocerts
    cms -binary -in c -outform DER | base64 > c.sig; cms -binary -in d -outform DER -out d.p7s -noattr
    cms -in text -outform DER -out text.p7s
    cms -binary -nodetach -in a -outform PEM -out attached.p7m; cms -binary -nodetach -noattr -in a -outform DER -out bare.p7m
    cms -binary -nodetach -stream -in a -outform DER -out streamed.p7m
    cms -in ../text -out clear.eml; cms -binary -in ../text -out binary.eml; cms -nodetach -in ../text -out opaque.eml
    echo notes > README)")));
  for (const char* key : {"issued/ca.pem", "ca.pub", "issued/request.csr"}) {
    const Audited result = audit(fmt::format("issued --public-key {}", key));
    EXPECT_EQ(std::tuple(result.valid, result.duplicates), std::tuple(24, 0));
    EXPECT_THAT(result.invalid, ::testing::IsEmpty());
    EXPECT_THAT(result.skipped, ::testing::ElementsAre("README"));
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder / "issued")) {
    if (entry.path().has_extension()) {
      EXPECT_TRUE(verify("--public-key ca.pub " + entry.path().string(), 0));
    }
  }
  EXPECT_TRUE(verify("--public-key ca.pub issued/text.p7s", 0, "CRLF"));
  EXPECT_TRUE(verify("--public-key ca.pub - < issued/der.cer", 0));
  EXPECT_TRUE(verify("--public-key ca.pub issued/attached.p7m --message issued/a", 0));
  EXPECT_TRUE(
      verify("--public-key ca.pub issued/a.p7s --prehash sha256 --digest $(sha256sum < issued/a | cut -c1-64)", 0));
}

TEST_F(SlowOpenSslFiles, WhatWasChangedIsInvalidAndWhatOthersSignedIsSkipped) {
  ASSERT_TRUE(succeeds(issue(R"(
    for name in subject issuer; do certify -outform DER -out $name.der; done; certify -outform DER | cat > ../whole; head -c 9000 ../whole > cut.der
    for name in a b c; do echo "release $name" > $name; done
    openssl pkeyutl -sign -inkey ../ca.key -in a -out a.sig; cms -binary -in b -outform DER -out b.p7s
    cms -binary -nodetach -in c -outform DER -out attached.p7m; cms -binary -nodetach -noattr -in c -outform DER -out bare.p7m
    cp ../old.pem ../device.csr .
    openssl x509 -req -in device.csr -CA old.pem -CAkey ../old.key -out old.crt
    openssl cms -sign -signer old.pem -inkey ../old.key -md sha256 -binary -nodetach -in c -outform PEM -out old.p7m
    openssl req -x509 -key ../device.key -subj /CN=Device -out classical.crt; rm c)")));
  tamper("issued/subject.der", "Device");
  tamper("issued/issuer.der", "Root");
  for (const char* name : {"issued/a", "issued/b", "issued/attached.p7m", "issued/bare.p7m"}) tamper(name, "release");
  for (const char* key : {"issued/ca.pem", "ca.pub"}) {
    const Audited result = audit(fmt::format("issued --public-key {}", key));
    EXPECT_EQ(result.valid, 1);
    EXPECT_THAT(result.invalid, ::testing::ElementsAre("a.sig", "attached.p7m", "b.p7s", "bare.p7m", "cut.der",
                                                       "issuer.der", "subject.der"));
    EXPECT_THAT(result.skipped, ::testing::ElementsAre("classical.crt", "device.csr", "old.crt", "old.p7m", "old.pem"));
  }
  EXPECT_TRUE(verify("--public-key ca.pub issued/subject.der", 1, "changed"));
  EXPECT_TRUE(verify("--public-key ca.pub issued/b.p7s", 1, "digest of its content, 'issued/b', differs"));
  EXPECT_TRUE(verify("--public-key ca.pub issued/old.crt", 1, "another key"));
  EXPECT_TRUE(verify("--public-key ca.pub issued/old.p7m", 1, "another key"));
  EXPECT_TRUE(verify("--public-key ca.pub issued/classical.crt", 1, "ED25519"));
}

TEST_F(SlowOpenSslFiles, NothingPassesOnTheStrengthOfAnotherSignature) {
  ASSERT_TRUE(succeeds(issue(R"(echo a > a; echo b > b
    cms -binary -nodetach -in a -outform PEM -out a.p7m; cms -binary -in a -outform PEM -out lost.p7s
    openssl cms -sign -signer ../old.pem -inkey ../old.key -md sha256 -binary -nodetach -in b -outform PEM -out other.p7m -certfile ca.pem
    cat other.p7m ca.pem > 1.pem; cat other.p7m a.p7m > 2.pem; cat ../old.pem ca.pem > 3.pem; cat ca.pem ../old.pem > chain.pem
    cms -binary -nodetach -in a -outform PEM -signer ../old.pem -inkey ../old.key -out two.p7m)")));
  for (const char* name : {"other.p7m", "1.pem", "2.pem", "3.pem"})
    EXPECT_TRUE(verify(fmt::format("--public-key ca.pub issued/{}", name), 1, "another key"));
  for (const char* name : {"chain.pem", "two.p7m"})
    EXPECT_TRUE(verify(fmt::format("--public-key ca.pub issued/{}", name), 0, "not checked"));
  EXPECT_TRUE(verify("--public-key ca.pub --message issued/b --signature issued/ca.pem", 1, "no message"));
  EXPECT_TRUE(verify("--public-key ca.pub --message issued/b --signature issued/a.p7m", 1, "differs from the message"));
  EXPECT_TRUE(verify("--public-key ca.pub --context-text boot issued/a.p7m", 1, "no context"));
  EXPECT_TRUE(verify("--public-key ca.pub issued/lost.p7s", 2, "needs --message"));
}

TEST_F(SlowOpenSslFiles, ContentSignedThroughABrokenDigestLeavesNoSecurity) {
  ASSERT_TRUE(succeeds(issue("echo a > ../a; cms -md sha1 -binary -nodetach -in ../a -outform DER -out weak.p7m")));
  const Outcome audited = shell("forsmith audit issued --public-key ca.pub --json");
  EXPECT_EQ(nlohmann::json::parse(audited.out).at("security_bits"), 0);
  EXPECT_THAT(audited.out, ::testing::HasSubstr("One collision of it forges"));
}

TEST_F(SlowOpenSslFiles, LongContentIsStreamed) {
  constexpr std::size_t size = std::size_t{72} << 20U;
  ASSERT_TRUE(succeeds(issue(fmt::format(R"(echo release > big; truncate -s {} big
    forsmith sign --secret-key ../ca.key --message big --signature big.sig; cms -binary -in big -outform DER -out big.p7s
    cms -binary -nodetach -stream -in big -outform DER -out streamed.p7m
    head -c 3000000 big > ../less; cms -binary -nodetach -in ../less -outform DER -out attached.p7m
    (echo title; cms -binary -nodetach -noattr -in ../less -outform PEM; certify) > text.p7m)",
                                         size))));
  const Audited result = audit("issued --threads 2 --public-key ca.pub");
  EXPECT_EQ(result.valid, 7);
  EXPECT_LT(result.peak_memory, size * 2 / 3);
  tamper("issued/attached.p7m", "release");
  EXPECT_TRUE(verify("--public-key ca.pub issued/attached.p7m", 1, "digest of its content differs"));
}

TEST_F(SlowOpenSslFiles, ALockedOrForeignKeyIsCalledSo) {
  ASSERT_TRUE(succeeds(shell(R"(echo m > m
    openssl pkcs8 -topk8 -in ca.key -passout pass:x -outform DER -out locked.der; openssl pkcs8 -topk8 -in ca.key -passout pass:x -out locked.pem
    openssl pkcs12 -export -in issued/ca.pem -inkey ca.key -passout pass:x -out locked.p12
    openssl pkcs12 -in locked.p12 -passin pass:x -noenc -out bundle.pem
    forsmith sign --secret-key bundle.pem --message m --signature m.sig; forsmith verify --public-key bundle.pem m.sig)")));
  const auto sign = [&](const std::string& key) {
    return shell("forsmith sign --message m --signature s --secret-key " + key);
  };
  EXPECT_TRUE(fails_with(sign("locked.der"), 2, "encrypted"));
  EXPECT_TRUE(fails_with(sign("locked.pem"), 2, "encrypted"));
  EXPECT_TRUE(fails_with(sign("locked.p12"), 2, "PKCS #12"));
  EXPECT_TRUE(fails_with(sign("device.key"), 2, "a key for ED25519"));
}

/// The samples in `inputs`, beside the folder of known answers.
class SlowSampleInputs : public InputFiles {
 protected:
  void SetUp() override {
    if (vectors_folder()) samples = *vectors_folder() / ".." / "inputs";
    if (!std::filesystem::is_directory(samples))
      GTEST_SKIP() << "FORSMITH_VECTORS names no folder with 'inputs' beside it";
  }

  std::filesystem::path samples;
};

TEST_F(SlowSampleInputs, TheIssuedFolderHasEightSignatures) {
  std::filesystem::create_directory_symlink(std::filesystem::absolute(samples / "issued"), folder / "issued");
  const Audited result = audit("issued --public-key issued/ca.pem");
  EXPECT_EQ(std::tuple(result.valid, result.duplicates), std::tuple(8, 0));
  EXPECT_THAT(result.invalid, ::testing::IsEmpty());
  EXPECT_THAT(result.skipped, ::testing::ElementsAre("README.txt"));
}

TEST_F(SlowSampleInputs, EveryFormOfKeyAndSignatureIsRead) {
  ASSERT_TRUE(
      succeeds(run_program({"python3", samples / "make-files", forsmith_command({}).front(), folder / "made"})));
  ASSERT_TRUE(succeeds(shell(R"(mv made/* .; S=slh-dsa-sha2-128s
    for key in version-2 nested bundle raw-label jwk; do
      forsmith sign $S --secret-key $key.key --message message --signature new.sig
      forsmith verify $S --public-key raw.pub --message message --signature new.sig
    done)")));
  const auto pair = [](std::string_view key, std::string_view signature, std::string_view spec = "slh-dsa-sha2-128s") {
    return fmt::format("{} --message message --public-key {}.pub --signature {}.sig", spec, key, signature);
  };
  for (const char* key : {"raw-label", "jwk", "base64"}) EXPECT_TRUE(verify(pair(key, "raw"), 0));
  for (const char* signature : {"base64", "base64url"}) EXPECT_TRUE(verify(pair("raw", signature), 0));
  EXPECT_TRUE(verify(pair("prehash", "prehash"), 0));
  EXPECT_TRUE(verify(pair("prehash", "raw"), 0, "RFC 9909"));
  EXPECT_TRUE(verify(pair("oqs", "old", "sphincs+-sha2-128f-simple"), 0));
  EXPECT_TRUE(verify(pair("oqs", "old", ""), 0));
  EXPECT_TRUE(verify(pair("raw", "newline"), 1, "not 7856; the extra byte is a newline"));
  EXPECT_TRUE(verify(pair("raw", "attached"), 1, "not 7856; the extra 10 bytes are the message"));
}

}  // namespace
}  // namespace forsmith::testing
