#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "experiments/report/formats/text_table.hpp"
#include "experiments/report/render.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

std::string latex_escaped(std::string_view text) {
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

/// Text in which each power of two, such as 2^31.4, and each "log2" is set as maths.
std::string latex(std::string_view text) {
  std::string out;
  while (true) {
    const std::size_t power = text.find("2^");
    const std::size_t at = std::min(power, text.find("log2"));
    out += latex_escaped(text.substr(0, at));
    if (at == std::string_view::npos) return out;
    if (at != power) {
      out += "$\\log_2$";
      text.remove_prefix(at + 4);
      continue;
    }
    text.remove_prefix(at + 2);
    std::string_view exponent = text.substr(0, text.find_first_not_of("0123456789.", text.starts_with('-') ? 1 : 0));
    if (exponent.ends_with('.')) exponent.remove_suffix(1);
    out += exponent.empty() ? latex_escaped("2^") : fmt::format("$2^{{{}}}$", exponent);
    text.remove_prefix(exponent.size());
  }
}

/// A heading of one letter is the symbol of a parameter.
std::string latex_heading(const Heading& column) {
  const std::string label = column.label();
  return label.size() == 1 && std::isalpha(static_cast<unsigned char>(label[0])) != 0 ? '$' + label + '$'
                                                                                      : latex(label);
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
      latex_columns(table), latex(table.caption), heading_row(table, " & ", latex_heading),
      body_rows(table, "", " & ", " \\\\\n", cell));
}

}  // namespace

std::string bare_latex_table(const Table& table) {
  std::string alignment;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto is_number = [column](const std::vector<Cell>& row) { return row.at(column).value.has_value(); };
    alignment += std::ranges::any_of(table.rows, is_number) ? 'r' : 'l';
  }
  const auto cell = [](const Cell& one, const Heading& /*column*/) { return latex(one.text); };
  return fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n{}\\hline\n\\end{{tabular}}\n", alignment,
                     heading_row(table, " & ", latex_heading), body_rows(table, "", " & ", " \\\\\n", cell));
}

std::string render_latex(const Document& document) {
  return fill_file("tables.tex", {{"title", latex(document.title)}, {"body", all_tables(document, latex_table)}});
}

}  // namespace forsmith::report
