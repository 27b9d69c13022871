#pragma once

#include <filesystem>
#include <string>

#include "experiments/report/document.hpp"

namespace forsmith::report {

/// One file that asks nothing of the network.
[[nodiscard]] std::string render_html(const Document& document);
/// Each figure is linked as `STEM-NAME.svg`.
[[nodiscard]] std::string render_markdown(const Document& document, std::string_view stem);
[[nodiscard]] std::string render_json(const Document& document);
/// The tables alone, one after another.
[[nodiscard]] std::string render_csv(const Document& document);
[[nodiscard]] std::string render_latex(const Document& document);

/// Throws InputError unless the extension names one of those formats.
void check_report_path(const std::filesystem::path& path);
/// Markdown's figures go beside it.
void write_report(const Document& document, const std::filesystem::path& path);

}  // namespace forsmith::report
