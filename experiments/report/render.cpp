#include "experiments/report/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/report/plot.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/support/errors.hpp"
#include "schemes/support/files.hpp"
#include "schemes/support/text.hpp"

namespace forsmith::report {
namespace {

using Replacements = std::map<char, std::string_view>;

/// Control characters and broken UTF-8 become visible first.
std::string escaped(std::string_view text, const Replacements& replacements) {
  std::string safe;
  for (const char letter : printable(text, std::string::npos)) {
    const auto found = replacements.find(letter);
    safe += found == replacements.end() ? std::string_view(&letter, 1) : found->second;
  }
  return safe;
}

std::string html(std::string_view text) {
  return escaped(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

std::string markdown(std::string_view text) {
  return escaped(text, {{'&', "&amp;"},
                        {'<', "&lt;"},
                        {'>', "&gt;"},
                        {'\\', "\\\\"},
                        {'|', "\\|"},
                        {'*', "\\*"},
                        {'_', "\\_"},
                        {'`', "\\`"},
                        {'[', "\\["},
                        {']', "\\]"},
                        {'#', "\\#"},
                        {'~', "\\~"},
                        {'$', "\\$"}});
}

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

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string csv(std::string_view text) {
  const bool looks_like_formula = trimmed(text).find_first_of("=+-@") == 0;
  return fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", escaped(text, {{'"', "\"\""}}));
}

bool has_number(const Cell& cell) { return cell.value && std::isfinite(*cell.value); }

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

std::string html_table(const Table& table) {
  const auto heading = [](const Heading& column) {
    return fmt::format(R"(<th class="{0}">{1}<small>{0}</small></th>)", basis_name(column.basis), html(column.title));
  };
  const auto cell = [](const Cell& one, const Heading& column) {
    return fmt::format(R"(<td class="{}{}" data-label="{}">{}</td>)", basis_name(column.basis),
                       one.value ? " number" : "", html(column.label()), html(one.text));
  };
  return fmt::format(
      "<table id=\"{}\">\n<caption>{}</caption>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>\n</table>\n",
      table.name, html(table.caption), heading_row(table, "", heading), body_rows(table, "<tr>", "", "</tr>\n", cell));
}

std::string markdown_table(const Table& table) {
  const auto cell = [](const Cell& one, const Heading& column) {
    const bool is_inferred = column.basis == Basis::extrapolated || column.basis == Basis::simulated;
    return is_inferred && !one.text.empty() ? fmt::format("*{}*", markdown(one.text)) : markdown(one.text);
  };
  return fmt::format("{}\n\n| {} |\n| {} |\n{}\n", markdown(table.caption),
                     heading_row(table, " | ", [](const Heading& column) { return markdown(column.label()); }),
                     heading_row(table, " | ", [](const Heading& /*column*/) { return std::string("---"); }),
                     body_rows(table, "| ", " | ", " |\n", cell));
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

std::string csv_table(const Table& table) {
  const auto cell = [](const Cell& one, const Heading& /*column*/) {
    return has_number(one) ? fmt::format("{:.12g}", *one.value) : csv(one.text);
  };
  return fmt::format("{}\r\n{}\r\n{}\r\n", csv(table.caption),
                     heading_row(table, ",", [](const Heading& column) { return csv(column.label()); }),
                     body_rows(table, "", ",", "\r\n", cell));
}

std::string all_tables(const Document& document, std::string (*render)(const Table&)) {
  std::string text;
  for (const Section& section : document.sections) {
    for (const Table& table : section.tables) text += render(table);
  }
  return text;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    encoded += std::isalnum(byte) != 0 || letter == '-' || letter == '.' ? std::string(1, letter)
                                                                         : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string extension_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".htm") return ".html";
  return extension == ".markdown" ? ".md" : extension;
}

}  // namespace

std::string render_html(const Document& document) {
  std::string body;
  for (const Section& section : document.sections) {
    body += fmt::format("<section>\n<h2>{}</h2>\n", html(section.heading));
    for (const std::string& paragraph : section.paragraphs) body += fmt::format("<p>{}</p>\n", html(paragraph));
    for (const Figure& figure : section.figures)
      body +=
          fmt::format("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n", draw_svg(figure), html(figure.caption));
    for (const Table& table : section.tables) body += html_table(table);
    body += "</section>\n";
  }
  return fill_file("page.html", {{"title", html(document.title)}, {"body", body}});
}

std::string render_markdown(const Document& document, std::string_view stem) {
  std::string text = fmt::format("# {}\n\n", markdown(document.title));
  for (const Section& section : document.sections) {
    text += fmt::format("## {}\n\n", markdown(section.heading));
    for (const std::string& paragraph : section.paragraphs) text += markdown(paragraph) + "\n\n";
    for (const Figure& figure : section.figures) {
      text +=
          fmt::format("![{0}]({1}-{0}.svg)\n\n{2}\n\n", figure.name, percent_encoded(stem), markdown(figure.caption));
    }
    for (const Table& table : section.tables) text += markdown_table(table);
  }
  text.pop_back();
  return text;
}

std::string render_json(const Document& document) {
  using Json = nlohmann::ordered_json;
  Json json = {{"format", 1}, {"title", document.title}, {"sections", Json::array()}, {"tables", Json::object()}};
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
          object[table.columns.at(i).title] =
              has_number(row[i]) ? Json(std::stod(fmt::format("{:.12g}", *row[i].value))) : Json(row[i].text);
        }
      }
    }
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string render_csv(const Document& document) { return all_tables(document, csv_table); }

std::string render_latex(const Document& document) {
  return fill_file("tables.tex", {{"title", latex(document.title)}, {"body", all_tables(document, latex_table)}});
}

void check_report_path(const std::filesystem::path& path) {
  const std::vector<std::string> known = {".html", ".md", ".json", ".csv", ".tex"};
  if (std::ranges::count(known, extension_of(path)) == 0) {
    throw InputError(fmt::format("{} must end in one of {}", quoted_path(path), join(known, ", ")));
  }
}

void write_report(const Document& document, const std::filesystem::path& path) {
  check_report_path(path);
  const std::string extension = extension_of(path);
  if (path.has_parent_path()) make_folder(path.parent_path());
  if (extension == ".html") write_text_file(path, render_html(document));
  if (extension == ".json") write_text_file(path, render_json(document));
  if (extension == ".csv") write_text_file(path, render_csv(document));
  if (extension == ".tex") write_text_file(path, render_latex(document));
  if (extension != ".md") return;
  const std::string stem = path.stem();
  for (const Section& section : document.sections) {
    for (const Figure& figure : section.figures)
      write_text_file(path.parent_path() / fmt::format("{}-{}.svg", stem, figure.name), draw_svg(figure));
  }
  write_text_file(path, render_markdown(document, stem));
}

}  // namespace forsmith::report
