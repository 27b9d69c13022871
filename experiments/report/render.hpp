#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "experiments/report/document.hpp"
#include "support/stored_json.hpp"

namespace forsmith::report {

/// A self-contained page: its styles and figures are inline.
[[nodiscard]] std::string render_html(const Document& document);
/// Each figure is linked as `STEM-NAME.svg`.
[[nodiscard]] std::string render_markdown(const Document& document, std::string_view stem);
[[nodiscard]] std::string render_json(const Document& document);
/// The part of that JSON which is under `verdicts`.
[[nodiscard]] Json verdicts_json(const Document& document);
/// The tables alone, one after another.
[[nodiscard]] std::string render_csv(const Document& document);
[[nodiscard]] std::string render_latex(const Document& document);

/// The formats in which one table can stand alone, for another tool to read.
enum class TableFormat : std::uint8_t { csv, markdown, latex };

/// `csv`, `markdown` (or `md`) or `latex` (or `tex`), in any letter case. Throws InputError for another name.
[[nodiscard]] TableFormat parse_table_format(std::string_view name);
/// The headings and the rows, without the caption. In LaTeX it is a `tabular` that needs no package.
[[nodiscard]] std::string render_table(const Table& table, TableFormat format);

/// Throws InputError unless the extension is that of a whole report: .html, .md, .json, .csv or .tex.
void check_report_path(const std::filesystem::path& path);
/// The extension sets the format. The figures of a Markdown report are written beside it, as SVG files.
void write_report(const Document& document, const std::filesystem::path& path);
/// Writes only the table that has this name, as `render_table` does. Throws InputError if there is no such table, or
/// if the extension is not that of a `TableFormat`.
void write_table(const Document& document, std::string_view name, const std::filesystem::path& path);

}  // namespace forsmith::report
