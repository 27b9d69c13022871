#pragma once

#include <fmt/format.h>

#include <map>

#include "experiments/report/document.hpp"
#include "support/text.hpp"

/// What the formats that are text have in common.
namespace forsmith::report {

using Replacements = std::map<char, std::string_view>;

/// Control characters and broken UTF-8 become visible first.
inline std::string escaped(std::string_view text, const Replacements& replacements) {
  std::string safe;
  for (const char letter : printable(text, std::string::npos)) {
    const auto found = replacements.find(letter);
    safe += found == replacements.end() ? std::string_view(&letter, 1) : found->second;
  }
  return safe;
}

template <class Format>
std::string heading_row(const Table& table, std::string_view separator, const Format& format) {
  std::vector<std::string> cells;
  for (const Heading& column : table.columns) cells.push_back(format(column));
  return join(cells, separator);
}

/// `format` takes a cell and its column.
template <class Format>
std::string body_rows(const Table& table, std::string_view start, std::string_view separator, std::string_view end,
                      const Format& format) {
  std::string text;
  for (const std::vector<Cell>& row : table.rows) {
    std::vector<std::string> cells;
    for (const Cell& cell : row) cells.push_back(format(cell, table.columns.at(cells.size())));
    text += fmt::format("{}{}{}", start, join(cells, separator), end);
  }
  return text;
}

[[nodiscard]] std::string bare_csv_table(const Table& table);
[[nodiscard]] std::string bare_markdown_table(const Table& table);
[[nodiscard]] std::string bare_latex_table(const Table& table);

inline std::string all_tables(const Document& document, std::string (*render)(const Table&)) {
  std::string text;
  for (const Section& section : document.sections) {
    for (const Table& table : section.tables) text += render(table);
  }
  return text;
}

}  // namespace forsmith::report
