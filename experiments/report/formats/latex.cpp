#include <fmt/format.h>

#include <algorithm>

#include "experiments/report/formats/text_table.hpp"
#include "experiments/report/render.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

std::string latex(std::string_view text) {
  std::string safe = escaped(text, {{'\\', "\\textbackslash{}"},
                                    {'{', "\\{"},
                                    {'}', "\\}"},
                                    {'$', "\\$"},
                                    {'&', "\\&"},
                                    {'#', "\\#"},
                                    {'%', "\\%"},
                                    {'_', "\\_"},
                                    {'^', "\\^{}"},
                                    {'~', "\\~{}"},
                                    {'<', "$<$"},
                                    {'>', "$>$"},
                                    {'|', "$|$"},
                                    {'[', "{[}"},
                                    {'*', "{*}"},
                                    {':', ":\\allowbreak{}"}});
  // pdflatex stops at a character that it has no font for.
  std::erase_if(safe, [](char letter) { return (static_cast<unsigned char>(letter) & 0xc0U) == 0x80; });
  std::ranges::replace_if(safe, [](char letter) { return static_cast<unsigned char>(letter) >= 0x80; }, '?');
  return safe;
}

/// Shares the page among the columns by the length of their text.
std::string latex_columns(const Table& table) {
  std::vector<double> weights;
  double total = 0;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::size_t longest = 0;
    for (const std::vector<Cell>& row : table.rows) longest = std::max(longest, row.at(column).text.size());
    total += weights.emplace_back(static_cast<double>(std::clamp<std::size_t>(longest, 14, 50)));
  }
  std::string columns;
  for (const double weight : weights)
    columns += fmt::format(R"(>{{\raggedright\arraybackslash}}p{{\dimexpr {:.3f}\linewidth-2\tabcolsep}})",
                           0.99 * weight / total);
  return columns;
}

std::string latex_table(const Table& table) {
  const auto cell = [](const Cell& one, const Heading& column) {
    return column.basis == Basis::none ? latex(one.text)
                                       : fmt::format("\\{}{{{}}}", basis_name(column.basis), latex(one.text));
  };
  return fmt::format(
      "\\begin{{longtable}}{{{}}}\n\\caption{{{}}}\\\\\n\\hline\n{} "
      "\\\\\n\\hline\n\\endhead\n{}\\hline\n\\end{{longtable}}\n\n",
      latex_columns(table), latex(table.caption),
      heading_row(table, " & ", [](const Heading& column) { return latex(column.label()); }),
      body_rows(table, "", " & ", " \\\\\n", cell));
}

}  // namespace

std::string render_latex(const Document& document) {
  return fill_file("tables.tex", {{"title", latex(document.title)}, {"body", all_tables(document, latex_table)}});
}

}  // namespace forsmith::report
