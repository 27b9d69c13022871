#include "schemes/files/key_file.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

// As the openssl command writes the slh-dsa-shake-128f key with the seed 00 01 ... 2f.
constexpr std::string_view secret_pem =
    "-----BEGIN PRIVATE KEY-----\n"
    "MFICAQAwCwYJYIZIAWUDBAMbBEAAAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRob\n"
    "HB0eHyAhIiMkJSYnKCkqKywtLi+pDkcVuaklwzKAF2f9eGNx\n"
    "-----END PRIVATE KEY-----\n";
constexpr std::string_view public_pem =
    "-----BEGIN PUBLIC KEY-----\n"
    "MDAwCwYJYIZIAWUDBAMbAyEAICEiIyQlJicoKSorLC0uL6kORxW5qSXDMoAXZ/14\n"
    "Y3E=\n"
    "-----END PUBLIC KEY-----\n";
constexpr std::string_view secret_seeds_hex = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
constexpr std::string_view public_hex = "202122232425262728292a2b2c2d2e2fa90e4715b9a925c332801767fd786371";

Bytes read_saved_key(std::string_view content, KeyKind kind = KeyKind::public_key,
                     std::string_view spec = "slh-dsa-shake-128f") {
  const TemporaryFolder folder;
  return read_key(*make_scheme(spec), kind, folder.write("key", content));
}

TEST(KeyFile, PemIsWhatOpenSslWrites) {
  const auto scheme = make_scheme("slh-dsa-shake-128f");
  const Bytes public_key = from_hex(public_hex);
  const Bytes secret_key = concatenate({from_hex(secret_seeds_hex), public_key});
  EXPECT_EQ(as_text(encode_key(*scheme, KeyKind::secret_key, secret_key, KeyFormat::pem)), secret_pem);
  EXPECT_EQ(as_text(encode_key(*scheme, KeyKind::public_key, public_key, KeyFormat::pem)), public_pem);
  EXPECT_EQ(read_saved_key(secret_pem, KeyKind::secret_key), secret_key);
  EXPECT_EQ(read_saved_key(public_pem), public_key);
}

TEST(KeyFile, TextIsReadHoweverItWasSaved) {
  const std::string untidy_pem =
      "\xef\xbb\xbfOur key\r\n\r\n  -----BEGIN PUBLIC KEY----- \r\n\r\n"
      "  MDAwCwYJYIZIAWUDBAMbAyEAICEiIyQlJicoKSorLC0uL6kORxW5qSXDMoAXZ/14\r\n\r\n  Y3E=\r\n  -----END PUBLIC KEY-----";
  EXPECT_EQ(to_hex(read_saved_key(untidy_pem)), public_hex);
  for (const char* saved :
       {"0A0B0C0D0E0F1011", "\xef\xbb\xbf\r\n0x0a0b0c0d\r\n0e0f1011\r\n\r\n", "\"0a0b0c0d0e0f1011\"",
        "  0a:0b:0c:0d:\n  0e:0f:10:11\n", "{0xa, 0xb, 0xc, 0xd, 0x0E, 0x0F, 0x10, 0x11};"}) {
    EXPECT_EQ(to_hex(read_saved_key(saved, KeyKind::public_key, "slh-dsa-shake-128f:n=4")), "0a0b0c0d0e0f1011");
  }
}

TEST(KeyFile, TheWrongKeyIsRefusedWithItsCause) {
  EXPECT_THAT([] { read_saved_key(secret_pem); }, refuses("holds a secret key, not a public key"));
  EXPECT_THAT([] { read_saved_key(public_pem, KeyKind::public_key, "slh-dsa-shake-128s"); },
              refuses("holds a key for slh-dsa-shake-128f"));
  EXPECT_THAT([] { read_saved_key(public_pem.substr(0, 80)); }, refuses("damaged or cut short"));
  EXPECT_THAT([] { read_saved_key(public_hex.substr(1)); }, refuses("odd number of digits"));
  EXPECT_THAT([] { read_saved_key("not a key\n"); }, refuses("neither hex nor PEM"));
  EXPECT_THAT([] { read_saved_key(""); }, refuses("has 0 bytes"));
  EXPECT_THAT([] { read_saved_key(std::string(33, '\x80')); }, refuses("has 33 bytes"));
  // As text, a public key is as long as a raw secret key.
  EXPECT_THAT([] { read_saved_key(public_hex, KeyKind::secret_key); }, refuses("has 32 bytes"));
}

TEST(KeyFile, SecretKeysAreReadAsOtherLibrariesWriteThem) {
  const std::string secret_hex = std::string(secret_seeds_hex) + std::string(public_hex);
  const std::string algorithm = "300b060960864801650304031b";
  const std::string beside = "812100" + std::string(public_hex);
  const auto read_der = [](const std::string& hex) {
    return to_hex(read_saved_key(as_text(from_hex(hex)), KeyKind::secret_key));
  };
  EXPECT_EQ(read_der("3075020101" + algorithm + "0440" + secret_hex + beside), secret_hex);
  EXPECT_EQ(read_der("3077020101" + algorithm + "04420440" + secret_hex + beside), secret_hex);
  EXPECT_EQ(read_der("3074020100" + algorithm + "04620460" + secret_hex + std::string(public_hex)), secret_hex);
  EXPECT_THAT([&] { read_der("3075020101" + algorithm + "0440" + secret_hex + "812100" + std::string(64, '0')); },
              refuses("does not belong"));
  EXPECT_EQ(to_hex(read_saved_key(std::string(public_pem) + std::string(secret_pem), KeyKind::secret_key)), secret_hex);
}

TEST(KeyFile, PublicKeysAreReadInEveryTextForm) {
  const std::string base64 = "ICEiIyQlJicoKSorLC0uL6kORxW5qSXDMoAXZ/14Y3E=";
  const std::string label = "RAW:SPHINCS+_SHAKE_128f_simple PUBLIC KEY-----\n";
  const std::string web_key =
      R"({"kty": "AKP", "alg": "SLH-DSA-SHAKE-128f", "pub": "ICEiIyQlJicoKSorLC0uL6kORxW5qSXDMoAXZ_14Y3E"})";
  for (const std::string& saved : {base64 + "\r\n", "-----BEGIN " + label + base64 + "\n-----END " + label, web_key,
                                   R"({"keys": [)" + web_key + "]}", std::string(public_pem.substr(27, 70))}) {
    EXPECT_EQ(to_hex(read_saved_key(saved)), public_hex) << saved;
  }
  EXPECT_THAT([] { read_saved_key(R"({"kty": "RSA"})"); }, refuses("not 'AKP'"));
  EXPECT_THAT([&] { read_saved_key(web_key, KeyKind::secret_key); }, refuses("holds a public key"));
}

TEST(KeyFile, AnIdentifierNamesTheScheme) {
  const auto open_der = [](const std::string& header) {
    const TemporaryFolder folder;
    return open_key(std::nullopt, KeyKind::public_key,
                    folder.write("key", header + "032100" + std::string(public_hex)));
  };
  const OpenedKey hashing = open_der("3030300b060960864801650304032a");
  EXPECT_EQ(shortest_spec(*hashing.scheme), "slh-dsa-shake-128f");
  EXPECT_EQ(hashing.prehash, Prehash::parse("shake-128"));
  EXPECT_EQ(shortest_spec(*open_der("302d300806062bce0f06070d").scheme), "sphincs+-shake-128f-simple");
  EXPECT_THAT([&] { open_der("302d300806062bce0f060401"); }, refuses("a key for 1.3.9999.6.4.1,"));
}

TEST(KeyFile, OnlyStandardSetsAreWrittenAsPem) {
  for (const char* spec : {"slh-dsa-shake-128f:h=12", "sphincs+-shake-128f", "slh-dsa-shake-128-24"}) {
    EXPECT_THAT([&] { require_key_format(*make_scheme(spec), KeyFormat::pem); }, refuses("12 unchanged sets"));
  }
}

RC_GTEST_PROP(KeyFile, EveryFormatIsReadBack, ()) {
  const auto kind = *rc::gen::element(KeyKind::secret_key, KeyKind::public_key);
  const auto format = parse_key_format(*rc::gen::elementOf(key_format_names()));
  const std::size_t size = kind == KeyKind::secret_key ? 64 : 32;
  const auto key = *rc::gen::container<Bytes>(size, rc::gen::resize(100, rc::gen::arbitrary<std::uint8_t>()));
  RC_ASSERT(read_saved_key(as_text(encode_key(*make_scheme("slh-dsa-shake-128f"), kind, key, format)), kind) == key);
}

}  // namespace
}  // namespace forsmith::testing
