#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/report/formats/text_table.hpp"
#include "experiments/report/render.hpp"

namespace forsmith::report {
namespace {

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string csv(std::string_view text) {
  const bool looks_like_formula = trimmed(text).find_first_of("=+-@") == 0;
  return fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", escaped(text, {{'"', "\"\""}}));
}

bool has_number(const Cell& cell) { return cell.value && std::isfinite(*cell.value); }

std::string csv_table(const Table& table) {
  return fmt::format("{}\r\n{}\r\n", csv(table.caption), bare_csv_table(table));
}

}  // namespace

std::string bare_csv_table(const Table& table) {
  const auto cell = [](const Cell& one, const Heading& /*column*/) {
    if (!has_number(one)) return csv(one.text);
    // Twelve digits would round a large count, and could round bits up.
    return fmt::format("{}", *one.value);
  };
  return fmt::format("{}\r\n{}", heading_row(table, ",", [](const Heading& column) { return csv(column.label()); }),
                     body_rows(table, "", ",", "\r\n", cell));
}

std::string render_csv(const Document& document) { return all_tables(document, csv_table); }

Json verdicts_json(const Document& document) {
  Json list = Json::array();
  for (const KeyVerdict& verdict : document.verdicts) {
    const bool has_cap = std::isfinite(verdict.signature_cap);
    list.push_back({{"scheme", verdict.scheme},
                    {"outcome", outcome_name(verdict.outcome)},
                    {"security_bits", verdict.bits},
                    {"required_bits", verdict.required_bits},
                    {"limited_by", verdict.limited_by},
                    {"signatures", verdict.signatures},
                    {"signature_cap", has_cap ? Json(verdict.signature_cap) : Json()},
                    {"headroom", has_cap ? Json(verdict.signature_cap / verdict.signatures) : Json()},
                    {"signer_was_tested", verdict.signer_was_tested}});
  }
  return list;
}

std::string render_json(const Document& document) {
  Json json = {{"format", 1}, {"title", document.title}, {"sections", Json::array()}, {"tables", Json::object()}};
  json["verdicts"] = verdicts_json(document);
  if (document.requirement_met) json["requirement_met"] = *document.requirement_met;
  for (const Section& section : document.sections) {
    json["sections"].push_back({{"heading", section.heading}, {"paragraphs", section.paragraphs}});
    for (const Table& table : section.tables) {
      Json& entry =
          json["tables"][table.name] = {{"caption", table.caption}, {"basis", Json::object()}, {"rows", Json::array()}};
      for (const Heading& column : table.columns) {
        if (column.basis != Basis::none) entry["basis"][column.title] = basis_name(column.basis);
      }
      for (const std::vector<Cell>& row : table.rows) {
        Json& object = entry["rows"].emplace_back();
        for (std::size_t i = 0; i < row.size(); ++i) {
          object[table.columns.at(i).title] = has_number(row[i]) ? Json(*row[i].value) : Json(row[i].text);
        }
      }
    }
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace forsmith::report
