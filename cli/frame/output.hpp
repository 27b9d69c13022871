#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/frame/command.hpp"

namespace forsmith::cli {

/// Columns of text for people. Under a header, columns of numbers are set flush right.
class Table {
 public:
  /// Without a header: a list of names and values.
  Table() = default;
  explicit Table(std::vector<std::string> header);

  Table& add(std::vector<std::string> row);
  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] bool is_numeric(std::size_t column) const;

  bool has_header_ = false;
  std::vector<std::vector<std::string>> rows_;
};

/// A row for each field of an object. Nulls are left out.
Table field_table(const Json& object);

std::vector<std::string> backend_names(const std::vector<Backend>& backends);

/// Writes to standard output at once. Failing to is an EnvironmentError, unless the reader has just left.
void print_text(std::string_view text);

/// One line on standard error, clear of any progress bar.
void print_note(std::string_view line);
void print_warning(std::string_view line);

/// The columns of the terminal on standard error, or 0 if it is none.
std::size_t terminal_width();
/// Replaces the terminal's last line.
void show_status_line(std::string_view line);

}  // namespace forsmith::cli
