#include "cli/frame/output.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <system_error>

#include "cli/frame/wording.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

std::size_t display_width(std::string_view text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

/// Users' text must not break a line or steer the terminal.
std::string without_controls(std::string_view text) { return printable(text, std::string::npos); }

std::string scalar_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_number_integer()) return format_count(value.get<double>());
  if (value.is_number()) return fmt::format("{:.4g}", value.get<double>());
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string field_text(const Json& value) {
  if (!value.is_array()) return scalar_text(value);
  std::string text;
  for (const Json& element : value) text += (text.empty() ? "" : ", ") + scalar_text(element);
  return text;
}

/// There is nowhere left to report a failure.
void print_to_error_stream(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

}  // namespace

Table::Table(std::vector<std::string> header) : has_header_(true) { add(std::move(header)); }

Table& Table::add(std::vector<std::string> row) {
  for (std::string& cell : row) cell = without_controls(cell);
  rows_.push_back(std::move(row));
  return *this;
}

bool Table::is_numeric(std::size_t column) const {
  return has_header_ && std::all_of(rows_.begin() + 1, rows_.end(), [column](const auto& row) {
           return column >= row.size() || row[column].empty() || row[column].find_first_of("-<>0123456789") == 0;
         });
}

std::string Table::text() const {
  std::vector<std::string> lines(rows_.size());
  std::size_t columns = 0;
  for (const auto& row : rows_) columns = std::max(columns, row.size());
  for (std::size_t column = 0; column < columns; ++column) {
    const auto cell = [&](std::size_t row) { return column < rows_[row].size() ? rows_[row][column] : ""; };
    std::size_t width = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) width = std::max(width, display_width(cell(row)));
    const bool flush_right = is_numeric(column);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::string padding(width - display_width(cell(row)), ' ');
      lines[row] += (flush_right ? padding + cell(row) : cell(row) + padding) + "  ";
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

Table field_table(const Json& object) {
  Table table;
  for (const auto& field : object.items()) {
    if (field.value().is_null()) continue;
    std::string name = field.key();
    std::ranges::replace(name, '_', ' ');
    table.add({name, field_text(field.value())});
  }
  return table;
}

std::vector<std::string> backend_names(const std::vector<Backend>& backends) {
  std::vector<std::string> names(backends.size());
  std::ranges::transform(backends, names.begin(), backend_name);
  return names;
}

void print_text(std::string_view text) {
  if (text.empty()) return;
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  if (!written && errno != EPIPE) {
    throw EnvironmentError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_note(std::string_view line) {
  print_to_error_stream(fmt::format("{}{}\n", terminal_width() > 0 ? wipe_line : "", without_controls(line)));
}

void print_warning(std::string_view line) {
  print_note(fmt::format("forsmith: warning: {}", with_option_names(std::string(line))));
}

std::size_t terminal_width() {
  winsize size{};
  if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  const char* const terminal = std::getenv("TERM");
  if (terminal != nullptr && std::string_view(terminal) == "dumb") return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

void show_status_line(std::string_view line) {
  print_to_error_stream(std::string(wipe_line) + without_controls(line).substr(0, terminal_width() - 1));
}

}  // namespace forsmith::cli
