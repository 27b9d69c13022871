#include "experiments/report/render.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/report/formats/text_table.hpp"
#include "experiments/report/plot.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

std::string extension_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".htm") return ".html";
  return extension == ".markdown" ? ".md" : extension;
}

}  // namespace

TableFormat parse_table_format(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  if (wanted == "csv") return TableFormat::csv;
  if (wanted == "markdown" || wanted == "md") return TableFormat::markdown;
  if (wanted == "latex" || wanted == "tex") return TableFormat::latex;
  throw InputError(fmt::format("a single table is written as csv, markdown or latex, not '{}'", printable(name)));
}

std::string render_table(const Table& table, TableFormat format) {
  if (format == TableFormat::csv) return bare_csv_table(table);
  return format == TableFormat::markdown ? bare_markdown_table(table) : bare_latex_table(table);
}

void write_table(const Document& document, std::string_view name, const std::filesystem::path& path) {
  check_report_path(path);
  const TableFormat format = parse_table_format(extension_of(path).substr(1));
  std::vector<std::string> names;
  for (const Section& section : document.sections) {
    for (const Table& table : section.tables) {
      names.push_back(table.name);
      if (table.name != lower_case(name)) continue;
      if (path.has_parent_path()) make_folder(path.parent_path());
      write_text_file(path, render_table(table, format));
      return;
    }
  }
  throw InputError(fmt::format("this report has no table '{}'; it has {}", printable(name), join(names, ", ")));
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
