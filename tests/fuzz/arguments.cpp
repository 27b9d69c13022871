// What users type: quantities, encodings, specs and addresses.

#include <gtest/gtest.h>

#include <cmath>

#include "attack/campaign/store/address.hpp"
#include "oracle/socket.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/planted/flaw.hpp"
#include "support/base64.hpp"
#include "support/quantity.hpp"
#include "tests/fuzz/mutation.hpp"

namespace forsmith::testing {
namespace {

TEST(Fuzz, Numbers) {
  fuzz({"112", "1_000_000", "1e6", "2^31.4", "2**20"},
       [](const std::string& text) {
         const double number = parse_number(text);
         EXPECT_TRUE(std::isfinite(number) && number >= 0);
         EXPECT_NEAR(static_cast<double>(parse_count(text)), number, 0.5 + 1e-9 * number);
       },
       {"^", "**", "e", ".", "_", ",", "2^64"});
}

TEST(Fuzz, TimesRatesAndSizes) {
  fuzz({"T90s", "T3 weeks", "T2^4h", "R50/s", "R3/10m", "S1.5GiB", "S512M"},
       [](const std::string& text) {
         refuse_unless(!text.empty());
         const std::string_view rest = std::string_view(text).substr(1);
         const double value = text[0] == 'T'   ? parse_seconds(rest)
                              : text[0] == 'R' ? parse_rate(rest)
                                               : static_cast<double>(parse_size(rest));
         EXPECT_TRUE(std::isfinite(value) && value >= 0);
       },
       {"/", "^", "e308", "y", "ms", "EiB", "/0s"});
}

TEST(Fuzz, Hex) {
  fuzz({"0x00ff", "0A 0b\n0c"}, [](const std::string& text) { EXPECT_LE(2 * from_hex(text).size(), text.size()); });
}

TEST(Fuzz, Base64) {
  fuzz({"Zm9vYg==", "-_8", "Zm9v\r\nYmFy"},
       [](const std::string& text) { EXPECT_LE(4 * from_base64(text).size(), 3 * text.size()); }, {"=", "+", "/"});
}

TEST(Fuzz, SchemeSpecs) {
  fuzz({"slh-dsa-sha2-128f:n=16,h=12,d=3,k=33,a=6,w=16", "SPHINCS+-ascon-128f:h=4,mitigation=pk-index",
        "sphincs-256:h=4,a=8", "picnic-l1-fs:t=55"},
       [](const std::string& spec) {
         const auto scheme = make_scheme(spec);
         EXPECT_EQ(make_scheme(scheme->name())->name(), scheme->name());
         EXPECT_EQ(make_scheme(shortest_spec(*scheme))->sizes().signature, scheme->sizes().signature);
       },
       {":", ",", "=", ",h=", ",w=256", ",n=4", ",z=9", ",sum=240", "1", "64"});
}

TEST(Fuzz, Flaws) {
  fuzz({"shared-fors", "faults=0.5,verify", "public-r=pk-seed", "truncated-tree=8"},
       [](const std::string& text) { EXPECT_EQ(parse_flaw(parse_flaw(text).name()), parse_flaw(text)); },
       {"=", ",", ",sign-twice", "1e-9", "2^"});
}

TEST(Fuzz, Endpoints) {
  fuzz({"127.0.0.1:7000", "[::1]:80", "localhost:0"},
       [](const std::string& text) { static_cast<void>(oracle::parse_endpoint(text).text()); },
       {":", "[", "]", "65536"});
}

TEST(Fuzz, RedisUrls) {
  fuzz({"redis://user:p%40ss@localhost:6379/2", "localhost:1", "unix://:secret@/run/redis.sock?db=3"},
       [](const std::string& url) { static_cast<void>(parse_redis_url(url).text()); },
       {"%", "%00", "%zz", "@", ":", "/", "?db=", "[::1]"});
}

}  // namespace
}  // namespace forsmith::testing
