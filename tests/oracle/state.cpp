// Nothing that happens to an oracle's folder or its options gives budget back.

#include "oracle/state.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "analysis/margin.hpp"
#include "oracle/ledger/database.hpp"
#include "oracle/ledger/sqlite.hpp"
#include "oracle/ledger/temporary.hpp"
#include "schemes/catalogue.hpp"
#include "support/files.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

const std::string state_set = "slh-dsa-shake-128f:h=2,d=1,k=6,a=3,w=4";

const Scheme& state_scheme() {
  static const auto scheme = make_scheme(state_set);
  return *scheme;
}

void enter_each(const oracle::State& state, const Words& messages) {
  for (const std::string& message : messages) state.ledger().enter(as_bytes(message));
}

using FolderContent = std::map<std::string, Bytes>;

FolderContent content_of_folder(const std::filesystem::path& folder) {
  FolderContent content;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().filename() != "lock") content[file.path().filename()] = read_file(file, 1U << 24U);
  }
  return content;
}

void restore_folder(const std::filesystem::path& folder, const FolderContent& content) {
  std::filesystem::remove_all(folder);
  make_folder(folder);
  for (const auto& [name, bytes] : content) std::ofstream(folder / name, std::ios::binary) << as_text(bytes);
}

/// Whether a folder in which "a", "b" and "c" spent a budget of 3 now forgets any of that. A refusal forgets nothing.
bool forgets(const std::filesystem::path& folder) {
  try {
    const oracle::State state(state_scheme(), {.folder = folder});
    if (state.ledger().queries() != 3 || state.terms().budget != 3U) return true;
    return std::ranges::any_of(
               Words{"a", "b", "c"},
               [&](const std::string& message) { return !state.ledger().contains(as_bytes(message)); }) ||
           state.ledger().contains(as_bytes("d"));
  } catch (const EnvironmentError&) {
    return false;
  } catch (const InputError&) {
    return false;
  }
}

TEST(OracleState, TheDatabaseAgreesWithAStoreInMemory) {
  const TemporaryFolder folder;
  oracle::DatabaseStore::create(folder.path(), "terms");
  oracle::MemoryStore model;
  oracle::TemporaryStore spilling(100);
  auto store = std::make_unique<oracle::DatabaseStore>(folder.path());
  std::mt19937 random(1);
  for (int step = 1; step <= 2000; ++step) {
    const Bytes label{static_cast<std::uint8_t>(random() % 20)};
    const auto range =
        oracle::MessageRange::of(NumberedMessages{label, random() % 300, 1 + random() % (step % 9 == 0 ? 40 : 3)});
    const std::uint64_t fresh = model.count_new(range);
    ASSERT_EQ(store->count_new(range), fresh);
    ASSERT_EQ(spilling.count_new(range), fresh);
    model.add(range, fresh);
    spilling.add(range, fresh);
    store->add(range, fresh);
    if (step % 500 != 0) continue;
    store.reset();
    store = std::make_unique<oracle::DatabaseStore>(folder.path());
    ASSERT_EQ(store->queries(), model.queries());
    ASSERT_EQ(spilling.queries(), model.queries());
  }
  const auto last = oracle::MessageRange::of(NumberedMessages{{}, NumberedMessages::numbers_per_label - 1, 1});
  store->add(last, 1);
  EXPECT_EQ(store->count_new(last), 0);
  EXPECT_EQ(store->terms(), "terms");
}

TEST(OracleState, AHedgedOneStaysHedged) {
  const TemporaryFolder folder;
  enter_each(oracle::State(state_scheme(), {.budget = 3, .hedged = true, .folder = folder / "st"}), {"a", "b", "c"});
  OracleProcess server({state_set, "--state", folder / "st"});
  EXPECT_TRUE(server.connect().info().hedged);
  EXPECT_THAT(server.ask({"SIGN", "a"}), ::testing::StartsWith("BUDGET"));
  EXPECT_THAT(server.process().err(), ::testing::HasSubstr("stays hedged"));
}

TEST(OracleState, TheRequirementIsKeptAndAppliedAgain) {
  const TemporaryFolder folder;
  const auto scheme = make_scheme("slh-dsa-shake-128f:mitigation=pk-index");
  const auto budget_of = [&](oracle::StateOptions options) {
    options.folder = folder / "st";
    return oracle::State(*scheme, options).terms().budget.value();
  };
  const std::uint64_t deterministic = budget_of({.required_bits = 100});
  EXPECT_EQ(budget_of({}), deterministic);
  const std::uint64_t hedged = budget_of({.hedged = true});
  EXPECT_EQ(hedged, Margin(*scheme, true).budget(100));
  EXPECT_LT(hedged, deterministic / 1000);
  EXPECT_EQ(budget_of({.budget = deterministic}), hedged);
  EXPECT_EQ(budget_of({.budget = 1}), 1);
  EXPECT_EQ(budget_of({}), 1);
  EXPECT_EQ(budget_of({.required_bits = 90}), 1);
  EXPECT_EQ(budget_of({.budget = hedged, .required_bits = 100}), hedged);
  EXPECT_GT(budget_of({.required_bits = 90}), hedged);
}

TEST(OracleState, RaisingTheBudgetIsAnnounced) {
  const TemporaryFolder folder;
  const auto start = [&](const std::string& budget) {
    return OracleProcess({state_set, "--state", folder / "st", "--budget", budget}).process().err();
  };
  EXPECT_EQ(start("3"), "");
  EXPECT_EQ(start("2"), "");
  EXPECT_THAT(start("5"), ::testing::HasSubstr("budget is raised from 2 to 5"));
}

TEST(SlowOracleState, NoDamageToAFileForgetsAnything) {
  const TemporaryFolder folder;
  std::vector<FolderContent> samples;
  {
    const oracle::State state(state_scheme(), {.budget = 3, .folder = folder / "st"});
    enter_each(state, {"a", "b", "c"});
    samples.push_back(content_of_folder(folder / "st"));  // As `kill -9` leaves it.
  }
  samples.push_back(content_of_folder(folder / "st"));
  for (const FolderContent& sample : samples) {
    restore_folder(folder / "copy", sample);
    ASSERT_EQ(oracle::State(state_scheme(), {.folder = folder / "copy"}).ledger().queries(), 3);
    for (const auto& [name, bytes] : sample) {
      const auto expect_closed = [&, &file = name](const std::optional<Bytes>& damaged, const std::string& damage) {
        FolderContent content = sample;
        content.erase(file);
        if (damaged) content[file] = *damaged;
        restore_folder(folder / "copy", content);
        EXPECT_FALSE(forgets(folder / "copy")) << file << ": " << damage;
      };
      expect_closed(std::nullopt, "deleted");
      for (const std::size_t size : {std::size_t{0}, bytes.size() / 2, bytes.size() - 1}) {
        expect_closed(to_bytes(ByteView(bytes).first(size)), "cut");
      }
      Bytes longer = bytes;
      longer.insert(longer.begin() + 20, 7);
      expect_closed(longer, "a byte inserted");
      // SQLite fills a page from its end, so these are the rows of the ranges.
      for (std::size_t back = 1; back <= std::min<std::size_t>(bytes.size(), 230);
           back += name == "ledger.db" ? 3 : 29) {
        Bytes changed = bytes;
        changed[bytes.size() - back] ^= 1;
        expect_closed(changed, "byte " + std::to_string(back) + " from the end changed");
      }
    }
  }
}

TEST(OracleState, ARemovedRowOrAnEarlierDatabaseIsRefused) {
  const TemporaryFolder folder;
  const oracle::StateOptions options{.budget = 3, .folder = folder / "st"};
  enter_each(oracle::State(state_scheme(), options), {"a", "b"});
  const Bytes earlier = content_of_folder(folder / "st").at("ledger.db");
  enter_each(oracle::State(state_scheme(), options), {"c"});
  oracle::Sqlite(folder / "st/ledger.db").execute("DELETE FROM ranges WHERE start = (SELECT max(start) FROM ranges)");
  EXPECT_THROW(enter_each(oracle::State(state_scheme(), options), {"a", "b", "c"}), EnvironmentError);
  write_file(folder / "st/ledger.db", earlier);
  EXPECT_TRUE(fails_with(run_forsmith({"oracle", state_set, "--listen", "127.0.0.1:0", "--state", folder / "st"}), 3,
                         "lost its last 1 entries"));
}

TEST(OracleState, EachStoredFormatOpensWhole) {
  // In each, "a", "b" and "c" have spent a budget of 3. The hedged one of format 1 signed "a" twice in a budget of 4.
  const std::filesystem::path data = std::filesystem::path(FORSMITH_SOURCE) / "tests/data";
  for (const std::string sample : {"format-1/oracle", "format-2/oracle", "format-1/oracle-hedged"}) {
    const TemporaryFolder folder;
    restore_folder(folder / "st", content_of_folder(data / sample));
    const bool hedged = sample.ends_with("hedged");
    for (int start = 0; start < 2; ++start) {
      const oracle::State state(state_scheme(), {.folder = folder / "st"});
      EXPECT_EQ(state.was_migrated(), start == 0 && sample.starts_with("format-1"));
      EXPECT_EQ(state.public_key(), state_scheme().generate(Bytes(48, 0x11)).public_key);
      EXPECT_EQ(state.hedged(), hedged);
      EXPECT_EQ(state.ledger().queries(), hedged ? 4 : 3);
      for (const char* const message : {"a", "b", "c"}) EXPECT_TRUE(state.ledger().contains(as_bytes(message)));
      EXPECT_THROW(state.ledger().enter(as_bytes("d")), oracle::BudgetSpent);
    }
  }
}

TEST(OracleState, ADamagedOneOfFormatOneIsRefusedAndLeftAsItIs) {
  const TemporaryFolder folder;
  const FolderContent sample = content_of_folder(std::filesystem::path(FORSMITH_SOURCE) / "tests/data/format-1/oracle");
  FolderContent changed = sample;
  changed["ledger"].back() ^= 1;
  FolderContent shifted = sample;
  shifted["ledger"].insert(shifted["ledger"].begin() + 20, 0);
  for (const FolderContent& content : {changed, shifted}) {
    restore_folder(folder / "st", content);
    EXPECT_THROW(oracle::State(state_scheme(), {.folder = folder / "st"}), EnvironmentError);
    EXPECT_EQ(content_of_folder(folder / "st"), content);
  }
  // Putting the old files back after a migration does not undo what was signed since.
  restore_folder(folder / "st", sample);
  enter_each(oracle::State(state_scheme(), {.budget = 4, .folder = folder / "st"}), {"d"});
  for (const auto& [name, bytes] : sample) write_file(folder / ("st/" + name), bytes);
  EXPECT_EQ(oracle::State(state_scheme(), {.folder = folder / "st"}).ledger().queries(), 4);
}

TEST(OracleState, AKeyThatDiffersOnlyInItsPrfKeyIsAnotherKey) {
  const TemporaryFolder folder;
  Bytes key = state_scheme().generate_random().secret_key;
  enter_each(oracle::State(state_scheme(), {.secret_key = key, .folder = folder / "st"}), {"a"});
  key[16] ^= 1;
  EXPECT_THAT([&] { oracle::State(state_scheme(), {.secret_key = key, .folder = folder / "st"}); },
              refuses("another key"));
  JsonObject stored = JsonObject::parse(folder.read("st/oracle.json"));
  stored["secret_key"] = to_hex(key);
  folder.write("st/oracle.json", stored.dump());
  EXPECT_THAT([&] { oracle::State(state_scheme(), {.folder = folder / "st"}); }, refuses("another key"));
}

TEST(OracleState, AFailedStartWritesNothing) {
  const TemporaryFolder folder;
  const OracleProcess other({state_set});
  const Words start = {"oracle", state_set, "--state", folder / "st", "--listen"};
  EXPECT_TRUE(fails_with(run_forsmith(start + Words{other.address()}), 3, "cannot listen"));
  EXPECT_TRUE(fails_with(run_forsmith(start + Words{"127.0.0.1:0", "--require", "129"}), 2, "no budget"));
  const std::string key = folder.write("key", to_hex(state_scheme().generate_random().public_key));
  EXPECT_TRUE(fails_with(run_forsmith(start + Words{"127.0.0.1:0", "--public-key", key}), 2, "no secret key"));
  EXPECT_FALSE(std::filesystem::exists(folder / "st"));
}

TEST(OracleState, AnOutsideSignerLeavesNoSecretInTheFolder) {
  const TemporaryFolder folder;
  const auto signer_of = [](const KeyPair& keys) { return std::shared_ptr(state_scheme().signer(keys.secret_key)); };
  const KeyPair keys = state_scheme().generate_random();
  const oracle::StateOptions options{.folder = folder / "st", .signer = signer_of(keys)};
  const Bytes signature = oracle::State(state_scheme(), options).sign(as_bytes("a"));
  EXPECT_EQ(oracle::State(state_scheme(), options).judge(as_bytes("a"), signature), oracle::Verdict::queried);
  EXPECT_TRUE(JsonObject::parse(folder.read("st/oracle.json")).at("secret_key").is_null());
  EXPECT_THAT([&] { oracle::State(state_scheme(), {.folder = folder / "st"}); }, refuses("outside signer"));
  const oracle::StateOptions other{.folder = folder / "st", .signer = signer_of(state_scheme().generate_random())};
  EXPECT_THAT([&] { oracle::State(state_scheme(), other); }, refuses("another key"));
}

}  // namespace
}  // namespace forsmith::testing
