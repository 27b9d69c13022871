#include "oracle/ledger.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

#include "support/errors.hpp"
#include "tests/support/process.hpp"

namespace forsmith::testing {
namespace {

TEST(Ledger, CountsWhatASetOfMessagesWouldAndReopensTheSame) {
  EXPECT_TRUE(rc::check([](const std::vector<std::array<std::uint8_t, 3>>& requests) {
    const TemporaryFolder folder;
    oracle::Ledger::create(folder / "ledger");
    std::set<Bytes> asked;
    {
      oracle::Ledger ledger({}, folder / "ledger");
      for (const auto& [kind, first, count] : std::span(requests).first(std::min<std::size_t>(12, requests.size()))) {
        const Bytes label(kind % 2, 'x');
        const NumberedMessages messages{label, first % 40U, kind % 3 == 0 ? 1U : 1U + count % 9U};
        if (kind % 3 == 0) {
          ledger.enter(messages[0]);
        } else {
          ledger.enter(messages);
        }
        for (std::uint64_t i = 0; i < messages.count; ++i) asked.insert(messages[i]);
        RC_ASSERT(ledger.queries() == asked.size());
      }
    }
    const oracle::Ledger reopened({}, folder / "ledger");
    RC_ASSERT(reopened.queries() == asked.size());
    for (std::uint64_t number = 0; number < 50; ++number) {
      const Bytes message = NumberedMessages{{}, number, 1}[0];
      RC_ASSERT(reopened.contains(message) == asked.contains(message));
    }
  }));
}

TEST(Ledger, ATornEndIsDroppedButDamageBeforeItIsAnError) {
  const TemporaryFolder folder;
  oracle::Ledger::create(folder / "ledger");
  for (const char* const message : {"a", "b", "c"}) oracle::Ledger({}, folder / "ledger").enter(as_bytes(message));
  std::string content = folder.read("ledger");
  EXPECT_EQ(oracle::Ledger({}, folder.write("torn", content.substr(0, content.size() - 9))).queries(), 2);
  content[30] ^= 1;
  EXPECT_THROW(oracle::Ledger({}, folder.write("damaged", content)), EnvironmentError);
}

}  // namespace
}  // namespace forsmith::testing
