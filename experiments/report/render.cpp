#include "experiments/report/render.hpp"

#include <fmt/format.h>

#include <algorithm>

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
