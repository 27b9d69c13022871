#include "cli/frame/report_table.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cli/frame/output.hpp"

namespace forsmith::cli {

std::string aligned_text(const report::Table& table) {
  std::vector<std::string> header;
  for (const report::Heading& column : table.columns) header.push_back(column.title);
  Table aligned(header);
  for (const std::vector<report::Cell>& row : table.rows) {
    std::vector<std::string> texts(row.size());
    std::ranges::transform(row, texts.begin(), &report::Cell::text);
    aligned.add(std::move(texts));
  }
  return aligned.text();
}

}  // namespace forsmith::cli
