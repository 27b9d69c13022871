#include "support/quantity.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

TEST(Quantity, CountsAreReadInEveryNotation) {
  for (const char* text : {"1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "0.1e7", "10^6", "10**6", " 10 ^ 6 "}) {
    EXPECT_EQ(parse_count(text), 1'000'000) << text;
  }
  EXPECT_EQ(parse_count("2^31.4"), 2'833'621'662);
  EXPECT_EQ(parse_count("2^63"), std::uint64_t{1} << 63U);
  EXPECT_EQ(parse_count("18446744073709551615"), ~std::uint64_t{0});
  EXPECT_EQ(parse_large_count("2^64"), 0x1p64);
  EXPECT_EQ(parse_number("112.5"), 112.5);
}

TEST(Quantity, DoubtfulCountsAreRefused) {
  for (const char* text : {"", "-1", "+", "1,5", "0,500", "12,34,567", "1234,567", "1k", "0x10", "_1", "1__0", "nan",
                           "inf", "2^", "2^-1", "2^2^2", "1e999", "2^1e9", "1 000"}) {
    EXPECT_THAT([&] { parse_large_count(text); }, refuses("is not a count")) << text;
  }
  EXPECT_THAT([] { parse_count("1.5"); }, refuses("'1.5' is not a whole number"));
  EXPECT_THAT([] { parse_count("2^64"); }, refuses("from 0 to 18446744073709551615"));
  EXPECT_THAT([] { parse_count_between("9", 1, 8); }, refuses("from 1 to 8"));
}

TEST(Quantity, TimesRatesAndSizesTakeUnits) {
  EXPECT_EQ(parse_seconds("90"), 90);
  EXPECT_EQ(parse_seconds("15m"), 900);
  EXPECT_EQ(parse_seconds("1.5 Hours"), 5400);
  EXPECT_EQ(parse_seconds("1e1y"), 315'576'000);
  EXPECT_EQ(parse_rate("50/s"), 50);
  EXPECT_EQ(parse_rate("86,400 / day"), 1);
  EXPECT_EQ(parse_rate("2^10/2m"), 1024.0 / 120);
  EXPECT_EQ(parse_size("4096"), 4096);
  EXPECT_EQ(parse_size("512M"), 512U << 20U);
  EXPECT_EQ(parse_size("1.5 GiB"), 3U << 29U);
}

TEST(Quantity, DoubtfulUnitsAreRefused) {
  for (const char* text : {"h", "5x", "-5s", "1h30m", "1,5h", "1e308y"}) {
    EXPECT_THAT([&] { parse_seconds(text); }, refuses("is not a time")) << text;
  }
  EXPECT_THAT([] { parse_seconds("6M"); }, refuses("m for minutes or mo for months"));
  for (const char* text : {"50", "50/", "/s", "5/0s", "5/fortnight"}) {
    EXPECT_THAT([&] { parse_rate(text); }, refuses("is not a rate")) << text;
  }
  EXPECT_THAT([] { parse_size("2Q"); }, refuses("is not a size"));
  EXPECT_THAT([] { parse_size("1e9T"); }, refuses("below 2^63"));
}

TEST(Quantity, FiguresArePrintedShort) {
  EXPECT_EQ(format_count(999), "999");
  EXPECT_EQ(format_count(-123'456), "-123,456");
  EXPECT_EQ(format_count(0x1p64), "2^64.0");
  EXPECT_EQ(format_seconds(0.012), "12.0 ms");
  EXPECT_EQ(format_seconds(210), "3.50 min");
  EXPECT_EQ(format_seconds(1e20), "3.17e+12 years");
  EXPECT_EQ(format_seconds(INFINITY), "forever");
  EXPECT_EQ(format_rate(1'250'000), "1.25M/s");
  EXPECT_EQ(format_rate(3.0 / 3600), "3.00/h");
  EXPECT_EQ(format_size(856), "856 B");
  EXPECT_EQ(format_size(0x1.8p30), "1.50 GiB");
}

RC_GTEST_PROP(Quantity, PrintedCountsAreReadBack, (std::uint64_t count)) {
  RC_ASSERT(parse_count(std::to_string(count)) == count);
  count %= 1'000'000'000'000'000;
  RC_ASSERT(parse_count(format_count(static_cast<double>(count))) == count);
}

}  // namespace
}  // namespace forsmith::testing
