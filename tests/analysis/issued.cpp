#include "analysis/capture/issued.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>

#include "analysis/capture/asn1_stream.hpp"
#include "analysis/capture/signed_item.hpp"
#include "schemes/catalogue.hpp"
#include "tests/fuzz/mutation.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

/// A key, and a folder for what it signs.
class IssuedFolder : public ::testing::Test {
 protected:
  void use(const char* spec) {
    scheme = make_scheme(spec);
    keys = scheme->generate(Bytes(scheme->sizes().seed, 1));
  }
  void SetUp() override { use("slh-dsa-sha2-128f:h=4,d=2,k=4,a=3"); }

  [[nodiscard]] std::string signature_on(std::string_view message, const Framing& framing = {}) const {
    return std::string(as_text(scheme->signer(keys.secret_key)->sign(as_bytes(message), {.framing = framing})));
  }
  [[nodiscard]] std::string hex_signature_on(std::string_view message) const {
    return to_hex(as_bytes(signature_on(message)));
  }
  void release(const std::string& name) const {
    folder.write(name, name);
    folder.write(name + ".sig", signature_on(name));
  }

  /// Counts the valid, invalid and skipped items, and keeps what was said of each.
  std::tuple<int, int, int> read(const std::vector<std::string>& names = {""}) {
    IssuedFiles files;
    for (const std::string& name : names) files.paths.emplace_back(folder / name);
    said.clear();
    const auto keep = [this](const Origin& origin, const std::string& text) {
      said[origin.file.filename().string() + (origin.line == 0 ? "" : fmt::format(":{}", origin.line))] = text;
    };
    const IssuedTotals totals = read_issued(
        *scheme, keys.public_key, files, {.bad = keep, .skipped = keep}, [this](const IssuedSignature& issued) {
          EXPECT_TRUE(scheme->verify(keys.public_key, issued.message, issued.signature, issued.framing));
          return std::function<void()>();
        });
    return {totals.valid, totals.invalid, totals.skipped};
  }

  std::unique_ptr<Scheme> scheme;
  KeyPair keys;
  TemporaryFolder folder;
  std::map<std::string, std::string> said;
};

TEST_F(IssuedFolder, ADetachedSignatureSignsTheFileBesideIt) {
  release("a.bin");
  release("-");
  folder.write("b.tar", "b");
  folder.write("b.pub", "not meant");
  folder.write("b.SIG", hex_signature_on("b") + "\r\n");
  folder.write("lost.sig", signature_on("lost"));
  std::filesystem::create_directory(folder / "below");
  folder.write("below/c", "");
  folder.write("below/c.signature", signature_on(""));
  EXPECT_EQ(read(), std::tuple(4, 0, 2));
  EXPECT_THAT(said["lost.sig"], ::testing::HasSubstr("not beside it"));
  EXPECT_EQ(read({"a.bin"}), std::tuple(1, 0, 0));
  EXPECT_EQ(read({"a.bin", "a.bin.sig"}), std::tuple(1, 0, 0));
  folder.write("below/rows.csv", "61," + hex_signature_on("a"));
  folder.write("below/rows.sig", signature_on("a"));
  EXPECT_EQ(read({"below/rows.csv"}), std::tuple(1, 0, 0));
  for (const char* name : {"below/rows.csv", "below/rows.sig"}) std::filesystem::remove(folder / name);

  folder.write("a.bin", "changed");
  folder.write("b.SIG", signature_on("b").substr(1));
  EXPECT_EQ(read(), std::tuple(2, 2, 2));
  EXPECT_THAT(said["a.bin.sig"], ::testing::MatchesRegex("its signature does not verify for '.*/a.bin'"));
  EXPECT_THAT(said["b.SIG"], ::testing::HasSubstr("cut short"));
}

TEST_F(IssuedFolder, ReadingALongFileShowsProgress) {
  constexpr std::uint64_t size = std::uint64_t{65} << 20U;
  release("a");
  std::filesystem::resize_file(folder / "a", size);
  std::vector<std::uint64_t> steps;
  const auto reading = [&](const Origin& /*origin*/, std::uint64_t bytes, std::uint64_t total) {
    steps.push_back(100 * bytes / total);
  };
  read_issued(*scheme, keys.public_key, {.paths = {folder / "a"}, .prehash = Prehash::parse("sha256")},
              {.reading = reading}, {});
  ASSERT_EQ(steps.size(), 65);
  EXPECT_EQ(steps.back(), 99);
}

TEST_F(IssuedFolder, WhatIsNoSignatureOfThisKindIsSkipped) {
  release("a");
  folder.write("a.asc", "-----BEGIN PGP SIGNATURE-----\n\nabcd\n-----END PGP SIGNATURE-----\n");
  folder.write("a.signature", std::string(256, '\x81'));
  folder.write("package.json", "{\n \"name\": \"a\",\n \"message\": 3\n}\n");
  folder.write("SHA256SUMS", std::string(64, 'a') + "  a\n");
  folder.write("image", std::string(1U << 20U, '\0'));
  folder.write("empty", "");
  EXPECT_EQ(read(), std::tuple(1, 0, 6));
  EXPECT_THAT(said["a.signature"], ::testing::HasSubstr("RSA-2048"));
  EXPECT_THAT([this] { read({"image"}); }, refuses("it is no signature"));
  EXPECT_THAT([this] { read({"image", "empty"}); }, refuses("hold no signature"));
  EXPECT_THAT([this] { read({"a", "absent"}); }, refuses("No such file"));
}

TEST_F(IssuedFolder, AnotherKeysSignatureIsToldFromAChangedOne) {
  use("slh-dsa-sha2-128f");
  const std::string foreign(as_text(scheme->signer(scheme->generate(Bytes(48, 2)).secret_key)->sign(as_bytes("0"))));
  folder.write("0", "0");
  folder.write("0.sig", foreign);
  // With no valid signature to compare it with, it may as well be this key's.
  EXPECT_EQ(read(), std::tuple(0, 1, 0));

  for (const char* name : {"a", "b", "c", "d", "e", "f", "g", "h", "i"}) release(name);
  folder.write("a", "changed");
  std::string damaged = signature_on("b");
  damaged.back() ^= 1;
  folder.write("b.sig", damaged);
  folder.write("c.sig", damaged.replace(17000, 88, 88, '\0'));
  EXPECT_EQ(read(), std::tuple(6, 3, 1));
  EXPECT_EQ(said["0.sig"], "another key signed it");
}

TEST_F(IssuedFolder, LoopsPipesAndDeepNestingArePassedOver) {
  release("a");
  std::filesystem::create_directory_symlink(".", folder / "again");
  std::filesystem::create_symlink("knot", folder / "knot");
  std::filesystem::create_symlink("absent", folder / "dangling");
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  folder.write("pipe.sig", signature_on("pipe"));
  std::string deep;
  for (int level = 0; level < 200'000; ++level) deep += "\x30\x80";
  folder.write("deep.der", deep);
  folder.write("rows.csv", "message_file,signature_file\na,a.sig\npipe,a.sig\na,pipe\n");
  EXPECT_EQ(read(), std::tuple(2, 2, 6));
  EXPECT_THAT(said["again"], ::testing::HasSubstr("loop"));
  EXPECT_THAT(said["knot"], ::testing::HasSubstr("loop"));
  EXPECT_THAT(said["dangling"], ::testing::HasSubstr("No such file"));
  EXPECT_THAT(said["pipe"], ::testing::HasSubstr("named pipe"));
  EXPECT_THAT(said["pipe.sig"], ::testing::HasSubstr("not a regular file"));
  EXPECT_THAT(said["deep.der"], ::testing::HasSubstr("deeper than 64"));
}

TEST_F(IssuedFolder, AnUnreadableFileIsPassedOver) {
  release("a");
  // Nobody can read the start of a process's memory, not even root.
  std::filesystem::create_symlink("/proc/self/mem", folder / "memory");
  std::filesystem::permissions(folder.write("private", "text"), std::filesystem::perms::none);
  EXPECT_EQ(read(), std::tuple(1, 0, 2));
  EXPECT_THAT(said["memory"], ::testing::StartsWith("it cannot be read: "));
  if (::geteuid() != 0) {
    EXPECT_EQ(said["private"], "it cannot be read: Permission denied");
  }
}

TEST_F(IssuedFolder, ACapturesRowsMayNameFiles) {
  release("a, b.bin");
  release("cafe");
  folder.write("1.csv", "File;Signature file\na, b.bin;a, b.bin.sig\ncafe;cafe.sig\n");
  folder.write("2.csv", "message,signature\n\"a, b.bin\",\"a, b.bin.sig\"\n");
  folder.write("3.json", fmt::format(R"([{{"message_file": "cafe", "signature": "{}"}}])", hex_signature_on("cafe")));
  folder.write("4.csv", fmt::format("file,message,signature\nremark,,{}\na 5\" disk,\"61\" ,{}\n", hex_signature_on(""),
                                    hex_signature_on("a")));
  EXPECT_EQ(read({"1.csv", "2.csv", "3.json", "4.csv"}), std::tuple(6, 0, 0));
  std::filesystem::remove(folder / "cafe");
  EXPECT_EQ(read({"1.csv"}), std::tuple(1, 1, 0));
  EXPECT_THAT(said["1.csv:3"], ::testing::HasSubstr("cafe': No such file"));
}

TEST_F(IssuedFolder, ResponseFilesAreRead) {
  const auto answer = [&](int count, ByteView key, const std::string& signed_message) {
    return fmt::format(
        "count = {}\r\nseed = 00\r\nmlen = 3\r\nmsg = 616263\r\npk = {}\r\nsk = 00\r\nsmlen = 0\r\nsm = {}\r\n\r\n",
        count, to_hex(key), to_hex(as_bytes(signed_message)));
  };
  folder.write("a.rsp", "# SLH-DSA\r\n\r\n" + answer(0, keys.public_key, signature_on("abc") + "abc") +
                            answer(1, keys.public_key, signature_on("abc", {.internal = true}) + "abc") +
                            answer(2, Bytes(32, 9), signature_on("other") + "abc") +
                            answer(3, keys.public_key, signature_on("other") + "abc"));
  folder.write("b.rsp",
               fmt::format("PK = {}\n\nMsg = 61\nCtx = 07\nSig = {}\n\nMsg = 62\nSig = {}\n", to_hex(keys.public_key),
                           to_hex(as_bytes(signature_on("a", {.context = {7}}))), hex_signature_on("b")));
  EXPECT_EQ(read(), std::tuple(4, 1, 1));
  EXPECT_EQ(said["a.rsp:21"], "another key signed it");
  EXPECT_EQ(said["a.rsp:30"], "its signature does not verify");

  use("picnic-l1-fs:t=16");
  const std::string signature = signature_on("abc");
  const std::string length{static_cast<char>(signature.size()), static_cast<char>(signature.size() >> 8U), 0, 0};
  folder.write("a.rsp", answer(0, keys.public_key, length + "abc" + signature));
  EXPECT_EQ(read({"a.rsp"}), std::tuple(1, 0, 0));
}

TEST_F(IssuedFolder, ABrokenJsonObjectIsOneBadRecord) {
  const std::string whole = fmt::format(R"({{"message": "61", "signature": "{}"}})", hex_signature_on("a"));
  folder.write("line", fmt::format(R"([{0}, {{"message": oops}}, {0}])", whole));
  EXPECT_EQ(read({"line"}), std::tuple(2, 1, 0));
  folder.write("comments", fmt::format("{0}\n# {0}\n##\n{0} # {0}\n", whole));
  EXPECT_EQ(read({"comments"}), std::tuple(3, 1, 0));
  folder.write("indented", fmt::format("[\n {{\n  \"a\": oops,\n  \"message\": \"61\"\n }},\n {}\n]\n", whole));
  EXPECT_EQ(read({"indented"}), std::tuple(1, 1, 0));
  folder.write("deep", "{\"a\":" + std::string(100'000, '[') + '\n' + whole);
  EXPECT_EQ(read({"deep"}), std::tuple(1, 1, 0));
}

TEST_F(IssuedFolder, FuzzedResponseFilesAreReadOrRefused) {
  use("slh-dsa-sha2-128f:n=4,h=2,d=1,k=2,a=2");
  fuzz({fmt::format("count = 0\nmsg = 61\npk = {}\nsm = {}61\n", to_hex(keys.public_key), hex_signature_on("a"))},
       [this](const std::string& content) {
         folder.write("a.rsp", content);
         refuse_unless(get<0>(read({"a.rsp"})) > 0);
       },
       {"count = 1\n", "mlen = 0\n", "sig = ", "=", "-----BEGIN CMS-----\n"});
}

/// Signed data with the content "abcde" in two chunks, and no signer.
constexpr std::string_view chunked_signed_data =
    "3080 06092a864886f70d010702 a080 3080 020101 3100 3080 06092a864886f70d010701 a080 2480 0403616263 04026465"
    "0000 0000 0000 3100 0000 0000 0000";

TEST(Asn1Stream, ContentIsDetachedWhereverThePiecesEnd) {
  const Bytes whole = from_hex(chunked_signed_data);
  for (std::size_t size = 1; size <= whole.size(); ++size) {
    ByteView rest = whole;
    const auto next = [&] {
      const std::size_t taken = std::min(size, rest.size());
      return to_bytes(std::exchange(rest, rest.subspan(taken)).first(taken));
    };
    Bytes content;
    EXPECT_EQ(
        detach_content(next, [&](ByteView piece) { append(content, piece); }).ber,
        from_hex(
            "3080 06092a864886f70d010702 a080 3080 020101 3100 3080 06092a864886f70d010701 0000 3100 0000 0000 0000"));
    EXPECT_EQ(as_text(content), "abcde");
  }
}

TEST(Fuzz, SignedData) {
  fuzz({std::string(as_text(from_hex(chunked_signed_data)))},
       [](const std::string& content) {
         Bytes rest = to_bytes(content);
         static_cast<void>(detach_content([&] { return std::exchange(rest, {}); }, [](ByteView /*piece*/) {}));
         EXPECT_LE(asn1_element_length(as_bytes(content)), content.size());
       },
       {"\x30\x80", "\x04\x88\x7f\xff\xff\xff\xff\xff\xff\xff", "\x1f\x81"});
}

}  // namespace
}  // namespace forsmith::testing
