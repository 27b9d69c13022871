#include <gtest/gtest.h>

#include <cctype>

#include "support/bytes.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

TEST(Hex, EveryCharacterIsReadOrRefusedInBothHalvesOfAByte) {
  for (int code = 0; code < 256; ++code) {
    for (const std::size_t place : {20U, 21U}) {
      std::string text(80, '0');
      text[place] = static_cast<char>(code);
      if (std::isxdigit(code) != 0) {
        EXPECT_EQ(from_hex(text).at(10), std::stoi(text.substr(20, 2), nullptr, 16));
      } else {
        EXPECT_THAT([&] { static_cast<void>(from_hex(text)); }, refuses("not hex")) << code;
      }
    }
  }
}

}  // namespace
}  // namespace forsmith::testing
