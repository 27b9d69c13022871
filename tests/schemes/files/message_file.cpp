#include "schemes/files/message_file.hpp"

#include <filesystem>

#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

TEST(MessageFile, CanBeReadTwiceWhateverItsSize) {
  const TemporaryFolder folder;
  for (const std::size_t size : {0U, 1U << 20U, (1U << 20U) + 1}) {
    const std::string content = std::string(size / 2, 'a') + std::string(size - size / 2, 'b');
    const Message message = message_from_file(folder.write("message", content));
    EXPECT_EQ(message.size(), size);
    EXPECT_TRUE(as_text(message.bytes()) == content && as_text(message.bytes()) == content) << size;
  }
}

TEST(MessageFile, AChangeBetweenReadsIsAnError) {
  const TemporaryFolder folder;
  const std::string path = folder.write("message", std::string(2U << 20U, 'a'));
  const Message rewritten = message_from_file(path);
  std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(1));
  EXPECT_THROW(static_cast<void>(rewritten.bytes()), EnvironmentError);
  const Message grown = message_from_file(path);
  std::filesystem::resize_file(path, 3U << 20U);
  EXPECT_THROW(static_cast<void>(grown.bytes()), EnvironmentError);
}

}  // namespace
}  // namespace forsmith::testing
