#include "support/files.hpp"

#include <iterator>

#include "schemes/files/message_file.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

TEST(Files, ReadingStopsAtTheLimit) {
  const TemporaryFolder folder;
  EXPECT_EQ(read_file(folder.write("a", "four"), 4), to_bytes("four"));
  EXPECT_THAT([&] { return read_file(folder / "a", 3); }, refuses("longer than the limit of 3 B"));
  EXPECT_THAT([] { return read_file("/dev/zero", 1U << 20U); }, refuses("limit of 1.00 MiB"));
  EXPECT_THAT([&] { return read_file(folder / "absent", 4); }, refuses("No such file"));
  EXPECT_THAT([&] { return read_file(folder.path(), 4); }, refuses("Is a directory"));
}

TEST(Files, TextReadsTheSameHoweverItWasSaved) {
  for (const std::string_view saved : {"a\n\xc3\xa9\n"sv,
                                       "\xef\xbb\xbf"
                                       "a\r\n\xc3\xa9\r\n"sv,
                                       "a\r\xc3\xa9\r"sv,
                                       "\xff\xfe"
                                       "a\0\r\0\n\0\xe9\0\n\0"sv,
                                       "\xfe\xff\0a\0\n\0\xe9\0\n"sv}) {
    EXPECT_EQ(decode_text(as_bytes(saved)), "a\n\xc3\xa9\n");
  }
}

TEST(Files, AStagedFileChangesNothingUntilCommitted) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a", "old");
  {
    const StagedFile dropped(path, as_bytes("lost"));
  }
  StagedFile kept(path, as_bytes("new"), Access::owner_only);
  EXPECT_EQ(folder.read("a"), "old");
  kept.commit();
  EXPECT_EQ(folder.read("a"), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, WritingKeepsALink) {
  const TemporaryFolder folder;
  fs::create_symlink(folder.write("target", "old"), folder / "link");
  write_text_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.read("target"), "new");
}

TEST(Files, AFailedWriteIsTheEnvironments) {
  const TemporaryFolder folder;
  EXPECT_THROW(write_text_file(folder / "absent/a", "text"), EnvironmentError);
  EXPECT_THROW(write_text_file(folder.path(), "text"), EnvironmentError);
  EXPECT_THROW(make_folder(folder.write("file", "") + "/below"), EnvironmentError);
}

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
  fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(1));
  EXPECT_THROW(static_cast<void>(rewritten.bytes()), EnvironmentError);
  const Message grown = message_from_file(path);
  fs::resize_file(path, 3U << 20U);
  EXPECT_THROW(static_cast<void>(grown.bytes()), EnvironmentError);
}

}  // namespace
}  // namespace forsmith::testing
