#include "analysis/capture/csv_row.hpp"

#include <csv.h>

#include <exception>
#include <memory>
#include <new>

#include "support/text.hpp"

namespace forsmith {
namespace {

struct CsvCells {
  std::vector<std::string> cells;
  /// No exception may pass through libcsv, which is C.
  std::exception_ptr failure;

  static void add(void* text, std::size_t size, void* context) {
    auto& row = *static_cast<CsvCells*>(context);
    try {
      row.cells.emplace_back(trimmed({static_cast<const char*>(text), size}));
    } catch (...) {
      row.failure = std::current_exception();
    }
  }
};

}  // namespace

std::optional<std::vector<std::string>> csv_cells(std::string_view row, char separator) {
  CsvCells parsed;
  // libcsv reads byte by byte, which is slow for a signature's text, and only a row with quotes needs it.
  if (row.find('"') == std::string_view::npos) {
    for (const std::string_view cell : split(row, separator)) parsed.cells.emplace_back(trimmed(cell));
    return std::move(parsed.cells);
  }
  constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI;
  csv_parser parser{};
  csv_init(&parser, strict);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, row.size() + 1);
  const auto feed = [&](std::size_t size, unsigned char options) {
    csv_set_opts(&parser, options);
    row.remove_prefix(csv_parse(&parser, row.data(), size, CsvCells::add, nullptr, &parsed));
  };
  // People leave a quote inside an unquoted cell, as in `a 5" disk`. That one fault is let through.
  for (feed(row.size(), strict); !row.empty() && parser.quoted == 0; feed(row.size(), strict)) {
    if (csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
    feed(1, 0);
  }
  const bool is_whole = row.empty() && csv_fini(&parser, CsvCells::add, nullptr, &parsed) == 0;
  if (parsed.failure) std::rethrow_exception(parsed.failure);
  return is_whole ? std::optional(std::move(parsed.cells)) : std::nullopt;
}

}  // namespace forsmith
