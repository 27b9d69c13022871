#include <fmt/format.h>

#include "experiments/report/formats/text_table.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/render.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

std::string html(std::string_view text) {
  return escaped(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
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

std::string html_figure(const Figure& figure) {
  const std::optional<Figure> narrow = narrow_form(figure);
  return fmt::format("<figure>\n{}<div class=\"wide\">{}</div>\n<figcaption>{}</figcaption>\n</figure>\n",
                     narrow ? fmt::format("<div class=\"narrow\">{}</div>\n", draw_svg(*narrow)) : "", draw_svg(figure),
                     html(figure.caption));
}

}  // namespace

std::string render_html(const Document& document) {
  std::string body;
  for (const Section& section : document.sections) {
    body += fmt::format("<section>\n<h2>{}</h2>\n", html(section.heading));
    for (const std::string& paragraph : section.paragraphs) body += fmt::format("<p>{}</p>\n", html(paragraph));
    for (const Figure& figure : section.figures) body += html_figure(figure);
    for (const Table& table : section.tables) body += html_table(table);
    body += "</section>\n";
  }
  return fill_file("page.html", {{"title", html(document.title)}, {"body", body}});
}

}  // namespace forsmith::report
