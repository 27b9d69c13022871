#include "support/files.hpp"

#include <iterator>

#include "support/text_stream.hpp"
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

TEST(TextDecoding, PiecesMayEndAnywhere) {
  for (const std::string_view saved :
       {"\xef\xbb\xbfx\r\n\xf0\x9f\x94\x91\r"sv, "\xff\xfex\0\r\0\n\0\x3d\xd8\x11\xdd\r\0"sv}) {
    TextDecoder decoder;
    std::string text;
    for (const char& byte : saved) decoder.decode(as_bytes({&byte, 1}), &byte == &saved.back(), text);
    EXPECT_EQ(text, "x\n\xf0\x9f\x94\x91\n");
  }
  EXPECT_EQ(decode_text(as_bytes("\xff\xfex\0\x11\xddy\0z"sv)), "x?y?");
}

}  // namespace
}  // namespace forsmith::testing
