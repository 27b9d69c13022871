// What users bring in files, and what Forsmith stored.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "analysis/capture/issued.hpp"
#include "attack/campaign/definition.hpp"
#include "attack/campaign/result.hpp"
#include "experiments/runner/experiment_file.hpp"
#include "experiments/runner/run_record.hpp"
#include "oracle/ledger/log.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "tests/fuzz/mutation.hpp"
#include "tests/support/process.hpp"

namespace forsmith::testing {
namespace {

const std::vector<std::string> json_words = {"{", "}", "[", "]", ":", ",", "null", "true", "\"\"", "\\u0000", "0.5"};

std::string stored_sample(const std::string& file) {
  return std::string(as_text(read_file(FORSMITH_SOURCE "/tests/data/" + file, 1U << 20U)));
}

/// A key of a small set, and its signature on "abc".
struct FuzzedKey {
  explicit FuzzedKey(std::string_view spec) : scheme(make_scheme(spec)) {}

  std::unique_ptr<Scheme> scheme;
  KeyPair keys = scheme->generate(Bytes(scheme->sizes().seed, 7));
  Bytes signature = scheme->signer(keys.secret_key)->sign(as_bytes("abc"));
};

TEST(Fuzz, KeyFiles) {
  const FuzzedKey key("slh-dsa-shake-128f");
  const TemporaryFolder folder;
  for (const KeyKind kind : {KeyKind::public_key, KeyKind::secret_key}) {
    const Bytes& bytes = kind == KeyKind::public_key ? key.keys.public_key : key.keys.secret_key;
    std::vector<std::string> samples;
    for (const KeyFormat format : {KeyFormat::raw, KeyFormat::hex, KeyFormat::pem, KeyFormat::der})
      samples.emplace_back(as_text(encode_key(*key.scheme, kind, bytes, format)));
    fuzz(samples,
         [&](const std::string& content) {
           EXPECT_EQ(read_key(*key.scheme, kind, folder.write("key", content)).size(), bytes.size());
         },
         {"-----", "0x", ",", "\x30\x82", "\xa0"});
  }
}

TEST(Fuzz, Signatures) {
  // The extra tree only selects a WOTS+ key, so a change to it still verifies with a chance of 2^-h.
  for (const char* const spec :
       {"slh-dsa-sha2-128f:h=4,k=8,a=4", "slh-dsa-sha2-128f:h=40,d=10,k=8,a=4,w=4,mitigation=extra-tree",
        "sphincs-256:h=2,a=8", "picnic-l1-ur:t=16"}) {
    const FuzzedKey key(spec);
    fuzz({std::string(as_text(key.signature))}, [&](const std::string& signature) {
      refuse_unless(key.scheme->verify(key.keys.public_key, as_bytes("abc"), as_bytes(signature)));
      EXPECT_EQ(to_hex(as_bytes(signature)), to_hex(key.signature)) << spec;
    });
  }
}

TEST(ExtraTree, IsBoundOnlyByTheKeyThatItSelects) {
  const FuzzedKey key("slh-dsa-sha2-128f:h=4,k=8,a=4,mitigation=extra-tree");
  constexpr std::size_t extra_secret = std::size_t{16} * (1 + 8 * (1 + 4));
  int accepted = 0;
  for (unsigned change = 1; change < 256; ++change) {
    Bytes changed = key.signature;
    changed[extra_secret] ^= static_cast<std::uint8_t>(change);
    accepted += key.scheme->verify(key.keys.public_key, as_bytes("abc"), changed) ? 1 : 0;
  }
  EXPECT_NEAR(accepted, 16, 12);
}

TEST(Fuzz, Captures) {
  const FuzzedKey key("slh-dsa-sha2-128f:n=4,h=2,d=1,k=2,a=2");
  const std::string hex = to_hex(key.signature);
  const std::string object = fmt::format(R"({{"message": "616263", "signature": "{}"}})", hex);
  const TemporaryFolder folder;
  std::vector<std::string> words = json_words;
  words.insert(words.end(), {";", "\t", "#", "context", " = "});
  fuzz(
      {object + '\n' + object, fmt::format("[\n {},\n {}\n]", object, object), "616263," + hex,
       fmt::format("count = 0\nmlen = 3\nmsg = 616263\npk = {}\nsm = {}616263\n", to_hex(key.keys.public_key), hex),
       fmt::format("Our capture\r\nSignature;Context;Message\r\n\"{}\";;616263\r\n", hex)},
      [&](const std::string& content) {
        const auto examine = [](const IssuedSignature& /*issued*/) { return std::function<void()>(); };
        const IssuedFiles files{.paths = {folder.write("capture", content)}};
        refuse_unless(read_issued(*key.scheme, key.keys.public_key, files, {}, examine).valid > 0);
      },
      words);
}

TEST(Fuzz, CampaignDefinitions) {
  fuzz(
      {stored_sample("format-1/grind/campaign.json")},
      [](const std::string& text) { static_cast<void>(parse_definition(text, "the sample")); }, json_words);
}

TEST(Fuzz, CampaignResults) {
  fuzz(
      {stored_sample("format-1/grind/result.json")},
      [](const std::string& text) { static_cast<void>(parse_result(text, "the sample")); }, json_words);
}

TEST(Fuzz, LedgersOfFormatOne) {
  const TemporaryFolder folder;
  fuzz({stored_sample("format-1/splice/oracle/ledger")},
       [&](const std::string& content) { const oracle::LogStore ledger(folder.write("ledger", content)); });
}

TEST(Fuzz, RecordsOfExperiments) {
  const TemporaryFolder folder;
  fuzz(
      {stored_sample("format-1/records.jsonl"), stored_sample("format-2/records.jsonl")},
      [&](const std::string& content) {
        for (const RunRecord& record : read_run_records(folder.write("records.jsonl", content)))
          EXPECT_EQ(RunRecord::parse(record.line(), "the copy").text("id"), record.text("id"));
      },
      json_words);
}

TEST(Fuzz, ExperimentFiles) {
  const TemporaryFolder folder;
  fuzz({"seed = 'x'\n[[grid]]\nschemes = ['slh-dsa-sha2-128f']\nh = [2, 4]\nattacks = 'splice'\nmax_time = '1s'\n"
        "quick = { h = 2 }\n",
        "[[grid]]\nkind = 'speed'\nschemes = 'sphincs-*'\nsamples = 2\n"},
       [&](const std::string& content) {
         EXPECT_FALSE(read_experiment(folder.write("small.toml", content), false).runs.empty());
       },
       {"[[grid]]\n", "=", "[", "]", "{", "}", "'", ".", "*", "targets = 2\n"});
}

}  // namespace
}  // namespace forsmith::testing
