#include <fmt/format.h>

#include <cctype>

#include "experiments/report/formats/text_table.hpp"
#include "experiments/report/render.hpp"

namespace forsmith::report {
namespace {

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

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    encoded += std::isalnum(byte) != 0 || letter == '-' || letter == '.' ? std::string(1, letter)
                                                                         : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace

std::string bare_markdown_table(const Table& table) {
  const auto cell = [](const Cell& one, const Heading& column) {
    const bool is_inferred = column.basis == Basis::extrapolated || column.basis == Basis::simulated;
    return is_inferred && !one.text.empty() ? fmt::format("*{}*", markdown(one.text)) : markdown(one.text);
  };
  return fmt::format("| {} |\n| {} |\n{}",
                     heading_row(table, " | ", [](const Heading& column) { return markdown(column.label()); }),
                     heading_row(table, " | ", [](const Heading& /*column*/) { return std::string("---"); }),
                     body_rows(table, "| ", " | ", " |\n", cell));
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
    for (const Table& table : section.tables)
      text += fmt::format("{}\n\n{}\n", markdown(table.caption), bare_markdown_table(table));
  }
  text.pop_back();
  return text;
}

}  // namespace forsmith::report
