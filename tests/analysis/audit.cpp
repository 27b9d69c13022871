#include "analysis/audit/audit.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

class AuditOf : public ::testing::Test {
 protected:
  void SetUp() override { issue("slh-dsa-sha2-128f:h=3,d=1,k=4,a=3,w=4", 24); }

  void issue(const char* spec, std::size_t count, const SignOptions& options = {}) {
    scheme = make_scheme(spec);
    keys = scheme->generate(Bytes(scheme->sizes().seed, 0xab));
    issued.clear();
    for (std::size_t length = 0; length < count; ++length) {
      const Bytes message(length, 0xfe);
      issued.emplace_back(message, scheme->signer(keys.secret_key)->sign(message, options));
    }
  }

  /// `row` takes the message and the signature in hex.
  [[nodiscard]] std::string rows(std::string_view row) const {
    std::string text;
    for (const auto& [message, signature] : issued)
      text += fmt::format(fmt::runtime(row), to_hex(message), to_hex(signature));
    return text;
  }

  Audit audited(const std::string& capture, AuditOptions options = {}) {
    const TemporaryFolder folder;
    options.capture = folder.write("capture", capture);
    options.bad_record = [this](std::uint64_t line, const std::string& /*fault*/) { bad_lines.push_back(line); };
    return audit(*scheme, keys.public_key, options);
  }

  std::unique_ptr<Scheme> scheme;
  KeyPair keys;
  std::vector<std::pair<Bytes, Bytes>> issued;
  std::vector<std::uint64_t> bad_lines;
};

TEST_F(AuditOf, TheBitsAreTheShareOfDigestsThatAreCovered) {
  const auto& plain = dynamic_cast<const sphincs_plus::SphincsPlus&>(*scheme);
  std::array<std::array<std::set<std::uint32_t>, 4>, 8> revealed;
  for (const auto& [message, signature] : issued) {
    const Bytes digest = plain.read_public_key(keys.public_key)
                             .digest(ByteView(signature).first(16), plain.frame(message), plain.layout().bytes());
    for (unsigned tree = 0; tree < 4; ++tree)
      revealed.at(plain.layout().instance(digest.data()).leaf)
          .at(tree)
          .insert(plain.layout().leaf(digest.data(), tree));
  }
  std::size_t covered = 0;
  for (const auto& trees : revealed) covered += trees[0].size() * trees[1].size() * trees[2].size() * trees[3].size();
  const Audit result = audited("message,signature\n" + rows("{},{}\n") + rows("{},{}\n"));
  EXPECT_NEAR(result.subset_bits, 15 - std::log2(covered), 1e-9);
  EXPECT_EQ(std::tuple(result.signatures, result.duplicates, result.invalid, result.repeated_r),
            std::tuple(24, 24, 0, 0));
  EXPECT_THAT(result.warnings, ::testing::IsEmpty());
}

TEST_F(AuditOf, CapturesReadTheSameHoweverTheyWereSaved) {
  const std::string clean = "message,signature\n" + rows("{},{}\n");
  std::string shouted = clean;
  std::ranges::transform(clean, shouted.begin(), [](char letter) { return static_cast<char>(std::toupper(letter)); });
  std::string utf16 = "\xff\xfe";
  for (const char letter : "Message\tSignature\r\n" + rows("{}\t{}\r\n")) utf16 += {letter, '\0'};
  const double bits = audited(clean).subset_bits;
  for (const std::string& capture :
       {shouted, utf16, "# a comment\n#,message,signature\n" + rows("1,{},{}\n"), rows("{},{}\n"),
        "\xef\xbb\xbfmessage,signature\r\n" + rows("0x{},0X{}\r\n\r\n"), "message,signature\r" + rows("{},{}\r"),
        "Each message and its signature, from device 7\nsep=;\n\nid;signature;note;message\n" +
            rows("7;{1};a,b;{0}\n;;;\n"),
        "\"note\",\"message\", \"signature\"\n" + rows("\"two\n\"\"lines\"\", or so\",\"{}\", \"{}\"\n"), clean + clean,
        rows("{{\"message\": \"{}\", \"signature\": \"{}\"}}\n"),
        rows("{{\"Signature\":\"0x{1}\",\"x\":[\"\\\"\"],\"context\":null,\"MESSAGE\":\"{0}\"}}\r\n\n")}) {
    const Audit result = audited(capture);
    EXPECT_EQ(std::tuple(result.signatures, result.invalid, result.subset_bits), std::tuple(24, 0, bits))
        << capture.substr(0, 80);
  }
}

TEST_F(AuditOf, AJsonArrayIsReadOnOneLineOrIndented) {
  auto array = nlohmann::ordered_json::array();
  for (const auto& [message, signature] : issued) {
    array.push_back({{"message", to_hex(message)}, {"note", {{{"}", "\"{\\"}}}}, {"signature", to_hex(signature)}});
  }
  for (const std::string& capture :
       {array.dump(), array.dump(0), array.dump(2) + "\r\n",
        "[ {\n" + rows("\"message\" : \"{}\",\n\"signature\" : \"{}\"\n}}, {{\n") + array[0].dump().substr(1) + " ]"}) {
    const Audit result = audited(capture);
    EXPECT_EQ(std::tuple(result.signatures, result.invalid), std::tuple(24, 0)) << capture.substr(0, 80);
  }
}

TEST_F(AuditOf, AJsonRecordThatWasCutOffCostsNoOther) {
  const std::string whole = rows("{{\"message\":\"{}\",\"signature\":\"{}\"}}\n");
  EXPECT_EQ(audited("{\"message\":\"00\",\"x\":[\n{\"message\":\"0\nnonsense\n{\n" + whole).signatures, 24);
  EXPECT_THAT(bad_lines, ::testing::ElementsAre(1, 2, 3, 4));
}

TEST_F(AuditOf, Base64ContextsAndPrehashesAreRead) {
  const auto base64 = [](const Bytes& bytes) {
    Bytes text(2 * bytes.size() + 4);
    text.resize(static_cast<std::size_t>(EVP_EncodeBlock(text.data(), bytes.data(), static_cast<int>(bytes.size()))));
    return std::string(as_text(text));
  };
  const Prehash prehash = Prehash::parse("sha256");
  std::string capture = "message,context,signature\n";
  for (const auto& [message, unused] : issued) {
    const Bytes signature =
        scheme->signer(keys.secret_key)->sign(prehash.digest(message), {.framing = {{1, 2}, prehash.oid()}});
    capture += fmt::format("{},AQI,{}\n", base64(message), base64(signature));
  }
  EXPECT_EQ(audited(capture, {.encoding = FieldEncoding::base64, .prehash = prehash}).signatures, 24);
  EXPECT_THAT(audited(capture, {.encoding = FieldEncoding::base64}).warnings,
              ::testing::Contains(::testing::HasSubstr("no signature verifies")));
}

TEST_F(AuditOf, ABadRecordIsNamedAndTheRestAreKept) {
  const std::string wrong = to_hex(issued[0].second);
  const Audit result =
      audited(fmt::format("message,signature\n#VALUE!,{0}\n\n00,{0}\n00\n00,abc\n\"00\",\"ab\n", wrong) +
              rows("\"{}\",\"{}\"\n"));
  EXPECT_EQ(result.signatures, 24);
  EXPECT_THAT(bad_lines, ::testing::ElementsAre(2, 4, 5, 6, 7));
  EXPECT_THAT([this] { audited("name,age\nann,3\n"); }, refuses("no header"));
  EXPECT_THAT([this] { audited("message,signature\n"); }, refuses("no records"));
}

TEST_F(AuditOf, CrowdingIsReported) {
  issue("slh-dsa-sha2-128f:h=4,d=2,k=2,a=2,w=2", 200);
  const auto& plain = dynamic_cast<const sphincs_plus::SphincsPlus&>(*scheme);
  std::erase_if(issued, [&](const auto& one) {
    return plain.open_fors(plain.read_public_key(keys.public_key), plain.frame(one.first), one.second).instance.tree !=
           0;
  });
  EXPECT_THAT(audited(rows("{},{}\n")).warnings, ::testing::Contains(::testing::HasSubstr("crowded")));
}

TEST_F(AuditOf, ARepeatedRIsReported) {
  const auto& plain = dynamic_cast<const sphincs_plus::SphincsPlus&>(*scheme);
  const sphincs_plus::PublicKey key = plain.read_public_key(keys.public_key);
  const ByteView sk_seed = ByteView(keys.secret_key).first(16);
  for (auto& [message, signature] : issued) {
    std::fill_n(signature.begin(), 16, 0);
    const sphincs_plus::Anchor anchor = plain.sign_fors(key, sk_seed, plain.frame(message), signature);
    hypertree_sign(*key.suite, sk_seed, anchor.instance, anchor.fors_key, 1,
                   ByteSpan(signature).subspan(plain.set().hypertree_offset()));
  }
  const Audit result = audited(rows("{},{}\n"));
  EXPECT_EQ(result.repeated_r, 23);
  EXPECT_THAT(result.warnings, ::testing::Contains(::testing::HasSubstr("repeated R")));
}

TEST_F(AuditOf, HorstAndThePatchesAreCovered) {
  issue("sphincs-256:h=2,d=1,k=4,a=6", 12);
  const Audit horst = audited(rows("{},{}\n"));
  EXPECT_NEAR(horst.subset_bits, -4 * std::log2(horst.instances.front().revealed_share), 1e-9);
  EXPECT_NEAR(horst.subset_bits, horst.expected_subset_bits, 3);

  issue("slh-dsa-sha2-128f:h=2,d=1,k=16,a=4,mitigation=extra-tree", 24);
  const Audit patched = audited(rows("{},{}\n"));
  EXPECT_EQ(patched.subset_bits, 17 * 4);
  EXPECT_EQ(patched.security_bits, patched.wots_reuse_bits);
  EXPECT_LT(patched.security_bits, 15);
}

}  // namespace
}  // namespace forsmith::testing
