#include <algorithm>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

Cell flawed_bits_cell(const Key& key, const Flaw& flaw) try {
  const double bits = Margin(*key.scheme, SignerTraits{.flaw = flaw}).security_bits(key.figures.signatures);
  return bits_cell(std::min(bits, key.figures.security_bits));
} catch (const InputError&) {
  return "not priced";
}

Table flaws_table(std::span<const Key> keys) {
  Table table{"flaws", prose("flaws-table"), {"scheme"}};
  const std::vector<Flaw> flaws = {{FlawKind::shared_fors}, {FlawKind::public_r}, {FlawKind::faults}};
  // The chance that a reused one-time key can sign a random value comes from a simulation.
  for (const Flaw& flaw : flaws)
    table.columns.emplace_back(flaw.name(), flaw.kind == FlawKind::faults ? Basis::simulated : Basis::computed);
  for (const Key& key : keys) {
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{key.name});
    for (const Flaw& flaw : flaws) row.push_back(flawed_bits_cell(key, flaw));
  }
  return table;
}

Table signer_results_table(std::span<const Key> keys) {
  using enum Basis;
  Table table{"signer",
              prose("signer-table"),
              {"scheme", "file", {"signatures", measured}, {"bits left", measured}, "flaws found", "not tested"}};
  for (const Key& key : keys) {
    if (key.signer_results.empty()) table.rows.push_back({key.name, "none given", "", "", "", "everything"});
    for (const SignerResult* const result : key.signer_results) {
      table.rows.push_back({key.name, result->file, count_cell(result->signatures),
                            result->bits ? bits_cell(*result->bits) : "no figure",
                            result->found.empty() ? "none" : join(result->found, ", "),
                            join(result->not_tested, ", ")});
    }
  }
  return table;
}

}  // namespace

Section signer_section(std::span<const Key> keys) {
  Section section = prose_section("signer");
  section.tables = {flaws_table(keys), signer_results_table(keys)};
  return section;
}

}  // namespace forsmith::report
