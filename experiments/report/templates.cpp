#include "experiments/report/templates.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "experiments/embedded.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

std::string fill_text(std::string_view text, const Fields& fields) {
  std::string filled;
  for (std::size_t start = text.find("{{"); start != std::string_view::npos; start = text.find("{{")) {
    const std::size_t end = text.find("}}", start);
    filled += text.substr(0, start);
    filled += fields.at(std::string(text.substr(start + 2, end - start - 2)));
    text.remove_prefix(end + 2);
  }
  return filled += text;
}

std::vector<std::string> paragraphs_of(std::string_view block, const Fields& fields) {
  static const std::string both =
      fmt::format("{}\n[end]\n{}", embedded_files().at("prose.txt"), embedded_files().at("keys.txt"));
  const std::string_view all = both;
  const std::string marker = fmt::format("\n[{}]\n", block);
  const std::size_t start = all.find(marker);
  if (start == std::string_view::npos) throw std::logic_error(fmt::format("there is no block of prose '{}'", block));
  const std::string_view rest = all.substr(start + marker.size());
  std::vector<std::string> paragraphs(1);
  for (const std::string_view line : split(trimmed(rest.substr(0, rest.find("\n["))), '\n')) {
    if (line.empty()) {
      paragraphs.emplace_back();
    } else {
      paragraphs.back() += (paragraphs.back().empty() ? "" : " ") + fill_text(line, fields);
    }
  }
  return paragraphs;
}

}  // namespace

std::string fill_file(std::string_view file, const Fields& fields) {
  return fill_text(embedded_files().at(file), fields);
}

std::string prose(std::string_view block, const Fields& fields) { return join(paragraphs_of(block, fields), " "); }

Section prose_section(std::string_view block, const Fields& fields) {
  const std::vector<std::string> paragraphs = paragraphs_of(block, fields);
  return {paragraphs.front(), {paragraphs.begin() + 1, paragraphs.end()}};
}

}  // namespace forsmith::report
