#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace forsmith::report {

/// Where a figure comes from. `computed` is an exact formula, and `quoted` is the paper's own.
enum class Basis : std::uint8_t { none, measured, simulated, extrapolated, computed, quoted };

[[nodiscard]] std::string_view basis_name(Basis basis);

/// Text for people, and the number behind it for programs.
struct Cell {
  Cell(std::string shown) : text(std::move(shown)) {}  // NOLINT(*-explicit-*)
  Cell(const char* shown) : text(shown) {}             // NOLINT(*-explicit-*)
  Cell(std::string shown, double number) : text(std::move(shown)), value(number) {}

  std::string text;
  std::optional<double> value;
};

[[nodiscard]] Cell count_cell(double count);
/// Its value is in seconds.
[[nodiscard]] Cell time_cell(double seconds);
/// Bits of security, rounded down so that the text never claims more than the value.
[[nodiscard]] Cell bits_cell(double bits, int decimals = 2);
[[nodiscard]] Cell fixed_cell(double number, int decimals, std::string_view suffix = {});

struct Heading {
  Heading(const char* name, Basis from = Basis::none) : title(name), basis(from) {}  // NOLINT(*-explicit-*)

  Heading(std::string name, Basis from) : title(std::move(name)), basis(from) {}

  /// The title, then the basis in brackets.
  [[nodiscard]] std::string label() const;

  std::string title;
  Basis basis;
};

struct Table {
  /// Letters and hyphens.
  std::string name;
  std::string caption;
  std::vector<Heading> columns;
  std::vector<std::vector<Cell>> rows{};
};

struct Figure {
  std::string name;
  std::string caption;
  /// For gnuplot, which is run only for a format that shows figures.
  std::string script;
};

/// All text is plain: each format escapes it.
struct Section {
  std::string heading;
  std::vector<std::string> paragraphs{};
  std::vector<Figure> figures{};
  std::vector<Table> tables{};
};

struct Document {
  std::string title;
  std::vector<Section> sections{};
  /// Whether every scheme keeps the required bits. Nothing if none were required.
  std::optional<bool> requirement_met{};
};

}  // namespace forsmith::report
