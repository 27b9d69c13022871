// A verdict must follow its evidence: each test edits real records, and expects the verdict to turn.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>

#include "experiments/mitigation_matrix.hpp"
#include "experiments/report/claims.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

using RecordObjects = std::vector<JsonObject>;

RecordObjects kept_records(const std::string& experiment, std::size_t most = 10'000) {
  std::ifstream file(std::filesystem::path(FORSMITH_SOURCE) / "results" / experiment / "records.jsonl");
  RecordObjects records;
  for (std::string line; records.size() < most && std::getline(file, line);) records.push_back(JsonObject::parse(line));
  return records;
}

report::Results results_of(const RecordObjects& records) {
  const TemporaryFolder folder;
  std::string lines;
  for (const JsonObject& record : records) lines += record.dump() + '\n';
  folder.write("records.jsonl", lines);
  return report::Results::read(folder.path());
}

std::string claim_verdict(const std::string& claim, const RecordObjects& records) {
  const report::Section section = report::claims_section(results_of(records));
  for (const std::vector<report::Cell>& row : section.tables.at(0).rows) {
    if (row.at(0).text == report::prose(claim)) return row.at(3).text;
  }
  return "no such claim";
}

RecordObjects signing_times(const std::map<std::string, double>& seconds) {
  RecordObjects records;
  for (const auto& [spec, time] : seconds) {
    records.push_back(kept_records("speeds", 1).at(0));
    records.back().update({{"id", spec}, {"scheme", make_scheme(spec)->name()}, {"sign_seconds", time}});
  }
  return records;
}

JsonObject edited_forgery(const JsonObject& changes) {
  JsonObject record = kept_records("height", 1).at(0);
  record.update(changes);
  record["id"] = changes.dump();
  record["scheme"] = make_scheme(record.value("scheme", ""))->name();
  return record;
}

std::string cell_under(const report::Table& table, std::size_t row, const std::string& column) {
  const auto found = std::ranges::find(table.columns, column, &report::Heading::title);
  return table.rows.at(row).at(static_cast<std::size_t>(found - table.columns.begin())).text;
}

TEST(Verdicts, EachTurnsAtTheEdgesOfItsStatedTolerance) {
  for (const report::Claim& claim : report::papers_claims()) {
    for (const auto& [edge, outwards] : {std::pair{claim.least, -0.001}, {claim.most, 0.001}}) {
      if (std::isinf(edge)) continue;
      EXPECT_EQ(claim.verdict(edge), claim.is_of_security ? "untested" : "holds") << claim.name;
      EXPECT_EQ(claim.verdict(edge + outwards), "fails") << claim.name;
    }
  }
  EXPECT_EQ(report::papers_claims().at(7).tolerance(), "32 to 72 times as long");
}

TEST(Verdicts, SpeedsMustBeNearWhatThePaperClaims) {
  const auto against_shake = [](const std::string& hash, double ratio) {
    return claim_verdict("claim-" + hash,
                         signing_times({{"sphincs+-shake-128f", 1}, {"sphincs+-" + hash + "-128f", ratio}}));
  };
  EXPECT_EQ(against_shake("skinny", 4.1), "fails");
  EXPECT_EQ(against_shake("skinny", 45), "holds");
  EXPECT_EQ(against_shake("ascon", 0.999), "fails");
  EXPECT_EQ(against_shake("ascon", 0.85), "holds");
  const auto light_picnic = [](double skinny, double ascon) {
    return claim_verdict(
        "claim-light-picnic",
        signing_times({{"picnic-l1-fs", 1}, {"picnic-skinny-fs", skinny}, {"picnic-ascon-fs", ascon}}));
  };
  EXPECT_EQ(light_picnic(0.2, 0.3), "holds");
  EXPECT_EQ(light_picnic(0.25, 0.49), "fails");
  EXPECT_EQ(light_picnic(0.1, 0.25), "fails");

  RecordObjects two_machines = signing_times({{"sphincs+-shake-128f", 1}, {"sphincs+-ascon-128f", 0.84}});
  two_machines[0]["processor"] = "another";
  EXPECT_EQ(claim_verdict("claim-ascon", two_machines), "untested");
}

TEST(Verdicts, ForgeryTimesTurnTheClaimsOnThem) {
  const auto tall = [](const char* keys, double hours) {
    return RecordObjects{
        edited_forgery({{"scheme", std::string("slh-dsa-shake-128f:") + keys}, {"seconds", 3600 * hours}})};
  };
  EXPECT_EQ(claim_verdict("claim-record", tall("h=28,d=7", 119)), "holds");
  EXPECT_EQ(claim_verdict("claim-record", tall("h=28,d=7", 121)), "fails");
  EXPECT_EQ(claim_verdict("claim-record", tall("h=28,d=7,k=2", 1)), "untested");
  EXPECT_EQ(claim_verdict("claim-margin", tall("h=6", 1e-6)), "holds");
  EXPECT_EQ(claim_verdict("claim-margin", tall("h=6", 1)), "fails");
  const auto sixteen_targets = [](double seconds) {
    return RecordObjects{edited_forgery({{"seconds", 1}}),
                         edited_forgery({{"seconds", seconds}, {"targets", 16}, {"candidates", 16}, {"accepted", 16}})};
  };
  EXPECT_EQ(claim_verdict("claim-targets", sixteen_targets(3.9)), "holds");
  EXPECT_EQ(claim_verdict("claim-targets", sixteen_targets(4.1)), "fails");
}

TEST(Verdicts, ARunRefutesSecurityButNeverConfirmsIt) {
  EXPECT_EQ(claim_verdict("claim-mitigations", kept_records("mitigations", 6)), "untested");
  EXPECT_EQ(claim_verdict("claim-mitigations", kept_records("mitigations", 7)), "fails");
  RecordObjects picnic = kept_records("picnic", 1);
  EXPECT_EQ(claim_verdict("claim-picnic-wots", picnic), "fails");
  picnic[0].update({{"accepted", 0}, {"status", "exhausted"}});
  EXPECT_EQ(claim_verdict("claim-picnic-wots", picnic), "untested");
}

TEST(Verdicts, AModelAgreesOnlyWithinTheIntervalOfEnoughRuns) {
  const auto agreement = [](const std::string& scheme, const std::string& attack, int runs, double predicted) {
    RecordObjects records;
    for (int run = 0; run < runs; ++run) {
      records.push_back(edited_forgery(
          {{"scheme", scheme}, {"attack", attack}, {"queries_needed", 100 + run}, {"predicted_queries", predicted}}));
    }
    const report::Results results = results_of(records);
    const auto section =
        results.fors_forgeries().empty() ? report::mitigation_section(results) : report::model_section(results);
    return cell_under(section.value().tables.at(0), 0, "agrees");
  };
  for (const auto& [scheme, attack] :
       {std::pair{"slh-dsa-shake-128f:h=6", "splice"}, {"slh-dsa-shake-128f:h=6,mitigation=pk-index", "repeat"}}) {
    EXPECT_EQ(agreement(scheme, attack, 9, 104), "yes");
    EXPECT_EQ(agreement(scheme, attack, 9, 110), "NO");
    EXPECT_EQ(agreement(scheme, attack, 1, 100), "untested");
  }
}

TEST(Verdicts, TheCountedTriesCanFavourEitherFormulaForForsC) {
  const auto agreements = [](double tries_a_success) {
    RecordObjects records;
    for (int run = -2; run <= 2; ++run) {
      records.push_back(edited_forgery({{"kind", "tries"},
                                        {"scheme", "slh-dsa-sha2-128f:h=1,d=1,k=1,a=4,z=4"},
                                        {"queries", 32},
                                        {"targets", 1001},
                                        {"candidates", 1001},
                                        {"accepted", 1001},
                                        {"trials_needed", std::round(tries_a_success * (1000 + 20 * run))}}));
    }
    const report::Table table = report::tries_section(results_of(records)).value().tables.at(0);
    return cell_under(table, 0, "ours agrees") + ' ' + cell_under(table, 0, "plain tree agrees");
  };
  // The chances that 32 signatures over two instances leave a given leaf closed, and one in each of two trees.
  const double unopened = std::pow(1 - 1.0 / 32, 32);
  const double twice_unopened = std::pow(1 - (1 - 225.0 / 256) / 2, 32);
  EXPECT_EQ(agreements(16 / (1 - unopened)), "yes NO");
  EXPECT_EQ(agreements(1 / (1 - 2 * unopened + twice_unopened)), "NO yes");
}

TEST(Verdicts, AFlawedSignersForgeryIsKeptApartFromASoundOnes) {
  const auto tries_agree = [](double predicted) {
    RecordObjects records;
    for (int run = 0; run < 8; ++run) {
      records.push_back(edited_forgery({{"flaw", "shared-fors"},
                                        {"attack", "rebuild"},
                                        {"trials_needed", 100 + run},
                                        {"predicted_trials", predicted}}));
    }
    const report::Results results = results_of(records);
    EXPECT_TRUE(results.fors_forgeries().empty());
    return cell_under(report::flaw_section(results).value().tables.at(0), 0, "tries agree");
  };
  EXPECT_EQ(tries_agree(200), "yes");
  EXPECT_EQ(tries_agree(220), "NO");
}

TEST(Verdicts, AKeptForgeryOnAFlawedSignerIsNoEvidenceAboutTheSet) {
  const auto flaw_reported = [](const char* name, const JsonObject& changes) {
    std::ifstream file(std::filesystem::path(FORSMITH_SOURCE) / "results/forgeries" / name);
    JsonObject result = JsonObject::parse(file);
    result.update(changes);
    const TemporaryFolder folder;
    std::filesystem::create_directory(folder / "forgeries");
    folder.write("forgeries/kept.json", result.dump());
    const report::Results results = report::Results::read(folder.path());
    EXPECT_TRUE(results.fors_forgeries().empty()) << name;
    return cell_under(report::flaw_section(results).value().tables.at(0), 0, "flaw");
  };
  EXPECT_EQ(flaw_reported("graft-sha2-128f.json", JsonObject::object()), "not recorded");
  EXPECT_EQ(flaw_reported("grind-sha2-h28.json", {{"flaw", "public-r"}}), "public-r");
}

TEST(Verdicts, ACampaignThatRanOutOfTimeIsUntested) {
  RecordObjects records = {kept_records("mitigations", 5).at(4)};
  const auto outcome = [&] {
    return cell_under(report::mitigation_section(results_of(records)).value().tables.at(0), 0, "outcome");
  };
  EXPECT_EQ(outcome(), "resisted");
  records[0]["reason"] = "it reached --max-time (1.00 s)";
  EXPECT_EQ(outcome(), "untested");
  EXPECT_EQ(matrix_outcome(false, describe_stop({.cause = StopCause::search_too_long, .seconds = 1e5})), "untested");
  EXPECT_EQ(matrix_outcome(false, describe_stop({.cause = StopCause::search_too_long, .seconds = 1e12})), "resisted");
  EXPECT_EQ(matrix_outcome(false, describe_stop({.cause = StopCause::queries_do_not_help})), "untested");

  const JsonObject matrix = json_of(run_forsmith(
      {"mitigations", "slh-dsa-sha2-128f:h=2,d=2,k=32,a=2", "--targets", "1", "--max-time", "0s", "--json"}));
  for (const JsonObject& row : matrix.at("rows")) EXPECT_EQ(row.at("outcome"), "untested");
  for (const JsonObject& sentence : matrix.at("verdict"))
    EXPECT_THAT(sentence.get<std::string>(), ::testing::HasSubstr("is untested"));
}

TEST(Verdicts, TheMatrixRefusesASetThatCannotSignInTheTimeAllowed) {
  for (const char* const set : {"slh-dsa-shake-128f:h=30,d=1", "slh-dsa-shake-128f:h=4,a=30"})
    EXPECT_TRUE(fails_with(run_forsmith({"mitigations", set, "--max-time", "2s"}), 2, "one signature of"));
}

TEST(Verdicts, TheMatrixSaysWhenNoBudgetExists) {
  const MitigationMatrix matrix({.scheme = "slh-dsa-shake-128f:h=1,d=1,k=1,a=1,n=4,w=2", .targets = 3});
  for (const Defence& defence : matrix.defences()) EXPECT_NE(defence.mitigation, "budget");
  EXPECT_THAT(matrix.verdict({}), ::testing::Contains(::testing::StartsWith("No budget exists")));
}

TEST(SlowVerdicts, TheReportExitsWithOneBelowTheRequiredBits) {
  const TemporaryFolder folder;
  const Words report = {
      "report",    "slh-dsa-sha2-128s:h=20,d=2",       "--out",       folder / "report.json", "--json",
      "--results", FORSMITH_SOURCE "/results/targets", "--signatures"};
  EXPECT_EQ(json_of(run_forsmith(report + Words{"2^32", "--require", "128"}), 1).at("requirement_met"), false);
  EXPECT_EQ(JsonObject::parse(folder.read("report.json")).at("requirement_met"), false);
  EXPECT_EQ(json_of(run_forsmith(report + Words{"2^10", "--require", "128"})).at("requirement_met"), true);
  EXPECT_FALSE(json_of(run_forsmith(report + Words{"2^32"})).contains("requirement_met"));
  EXPECT_EQ(report::bits_cell(127.999).text, "127.99");
}

TEST(RunRecords, EachFormatIsReadAndWrittenBackUnchanged) {
  for (const char* const format : {"format-1", "format-2"}) {
    const std::filesystem::path file = std::filesystem::path(FORSMITH_SOURCE) / "tests/data" / format / "records.jsonl";
    std::string lines;
    for (const RunRecord& record : read_run_records(file)) lines += record.line();
    EXPECT_EQ(lines, read_text_file(file, largest_stored_json));
  }
}

TEST(RunRecords, OneThatLacksAFigureOrMistypesItIsRefusedByLine) {
  const std::vector<std::pair<JsonObject, Words>> needs = {
      {kept_records("picnic", 1).at(0), {"kind", "attack", "accepted", "candidates", "queries", "seconds", "status"}},
      {kept_records("mitigations", 1).at(0), {"mitigation", "accepted", "targets"}},
      {kept_records("speeds", 1).at(0), {"sign_seconds", "signature_bytes"}},
      {kept_records("picnic").back(), {"cipher", "affine_outputs", "key_avalanche"}}};
  for (const auto& [sound, fields] : needs) {
    for (const std::string& field : fields) {
      const JsonObject other_type = sound.at(field).is_string() ? JsonObject(1) : JsonObject("1");
      for (const JsonObject& value : {JsonObject(), JsonObject(-1), JsonObject(true), other_type}) {
        JsonObject record = sound;
        record[field] = value;
        if (value.is_null()) record.erase(field);
        const RecordObjects records = {sound, record};
        EXPECT_THAT([&] { results_of(records); }, ::testing::ThrowsMessage<EnvironmentError>(
                                                      ::testing::ContainsRegex("line 2 of .*'" + field + "'")));
      }
    }
  }
  EXPECT_THAT([] { results_of({edited_forgery({{"accepted", 0}})}); },
              ::testing::ThrowsMessage<EnvironmentError>(::testing::HasSubstr("'status' is 'forged'")));
}

}  // namespace
}  // namespace forsmith::testing
