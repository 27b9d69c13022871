#include <algorithm>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"
#include "experiments/spec_values.hpp"

namespace forsmith::report {
namespace {

Table parameters_table(std::span<const Key> keys) {
  std::vector<std::string> symbols;
  for (const Key& key : keys) {
    for (const auto& [symbol, value] : key.scheme->parameters()) {
      if (std::ranges::count(symbols, symbol) == 0) symbols.push_back(symbol);
    }
  }
  Table table{"parameters",
              prose("parameters-table"),
              {"scheme", "status", {"NIST category", Basis::quoted}, {"quantum bits", Basis::computed}}};
  for (const std::string& symbol : symbols) table.columns.emplace_back(symbol, Basis::none);
  for (const Key& key : keys) {
    const DesignersClaim& claim = key.figures.claim;
    const std::string source = claim.source.empty() ? "" : " (" + claim.source + ')';
    std::vector<Cell> row = {key.name, std::string(set_status_name(claim.status)) + source,
                             claim.nist_category ? count_cell(*claim.nist_category) : "none",
                             bits_cell(key.figures.quantum_bits())};
    for (const std::string& symbol : symbols) {
      const std::optional<unsigned> value = parameter_of(*key.scheme, symbol);
      row.push_back(value ? count_cell(*value) : "");
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table sizes_table(std::span<const Key> keys) {
  using enum Basis;
  Table table{"sizes",
              prose("sizes-table"),
              {"scheme", {"public key", computed}, {"secret key", computed}, {"signature", computed}}};
  for (const Key& key : keys) {
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{key.name});
    const Sizes& sizes = key.figures.sizes;
    for (const std::size_t bytes : {sizes.public_key, sizes.secret_key, sizes.signature})
      row.push_back(count_cell(static_cast<double>(bytes)));
  }
  return table;
}

Table operations_table(std::span<const Key> keys, const ReportOptions& options) {
  struct Operation {
    std::string name;
    double HashCounts::* hashes;
    std::optional<double> rate;
  };
  const std::vector<Operation> operations = {{"key generation", &HashCounts::keygen, options.signer_rate},
                                             {"signing", &HashCounts::sign, options.signer_rate},
                                             {"verifying", &HashCounts::verify, options.verifier_rate}};
  Table table{"operations", prose("operations-table"), {"scheme"}};
  for (const Operation& operation : operations) {
    table.columns.emplace_back(operation.name + " hashes", Basis::computed);
    if (operation.rate) table.columns.emplace_back(operation.name + " time", Basis::extrapolated);
  }
  for (const Key& key : keys) {
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{key.name});
    const std::optional<HashCounts>& counts = key.figures.hashes;
    for (const Operation& operation : operations) {
      row.push_back(counts ? count_cell((*counts).*operation.hashes) : "not counted");
      if (operation.rate) row.push_back(counts ? time_cell((*counts).*operation.hashes / *operation.rate) : "");
    }
  }
  return table;
}

}  // namespace

Section parameters_section(std::span<const Key> keys, const ReportOptions& options) {
  Section section = prose_section("parameters");
  section.tables = {parameters_table(keys), sizes_table(keys), operations_table(keys, options)};
  return section;
}

}  // namespace forsmith::report
