#include "schemes/prehash.hpp"

#include "tests/support/expectations.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

struct PrehashAnswer {
  std::string name;
  std::string last_arc;
  std::size_t digest_bytes;
  std::string digest_of_abc_starts;
};

TEST(Prehash, EachFunctionHasItsIdentifierAndDigest) {
  const std::vector<PrehashAnswer> answers{
      {"SHA2-224", "04", 28, "23097d223405d822"},     {"sha256", "01", 32, "ba7816bf8f01cfea"},
      {"SHA-384", "02", 48, "cb00753f45a35e8b"},      {"sha2-512", "03", 64, "ddaf35a193617aba"},
      {"SHA2-512/224", "05", 28, "4634270f707b6a54"}, {"sha512_256", "06", 32, "53048e2681941ef9"},
      {"sha3-224", "07", 28, "e642824c3f8cf24a"},     {"SHA3-256", "08", 32, "3a985da74fe225b2"},
      {"sha3_384", "09", 48, "ec01498288516fc9"},     {"sha3-512", "0a", 64, "b751850b1a57168a"},
      {"shake128", "0b", 32, "5881092dd818bf5c"},     {"SHAKE-256", "0c", 64, "483366601360a877"},
  };
  for (const PrehashAnswer& answer : answers) {
    const Prehash function = Prehash::parse(answer.name);
    const Bytes digest = function.digest(as_bytes("abc"));
    EXPECT_EQ(to_hex(function.oid()), "06096086480165030402" + answer.last_arc);
    EXPECT_EQ(digest.size(), answer.digest_bytes) << answer.name;
    EXPECT_THAT(to_hex(digest), ::testing::StartsWith(answer.digest_of_abc_starts)) << answer.name;
  }
}

TEST(Prehash, AnUnknownNameGetsTheNearest) {
  EXPECT_THAT([] { Prehash::parse("sha3-257"); }, refuses("did you mean 'sha3-256'"));
}

}  // namespace
}  // namespace forsmith::testing
