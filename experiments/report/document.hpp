#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace forsmith::report {

/// Where a figure comes from. `computed` is an exact formula, and `quoted` is someone else's.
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

enum class KeyOutcome : std::uint8_t { falls, flawed, holds };

/// The enumerator's name.
[[nodiscard]] std::string_view outcome_name(KeyOutcome outcome);

/// A report's answer for one key.
struct KeyVerdict {
  /// The spec in full.
  std::string scheme;
  KeyOutcome outcome = KeyOutcome::falls;
  /// After the planned use, or less if an audit or a check measured less.
  double bits = 0;
  double required_bits = 0;
  /// The bound, or the file of the audit or check, that sets `bits`.
  std::string limited_by{};
  /// The planned use.
  double signatures = 0;
  /// The most signatures by a sound signer that keep the required bits. It may be 0 or infinite.
  double signature_cap = 0;
  bool signer_was_tested = false;
};

struct Document {
  std::string title;
  std::vector<Section> sections{};
  /// Whether every scheme keeps the required bits. Nothing if none were required.
  std::optional<bool> requirement_met{};
  std::vector<KeyVerdict> verdicts{};
};

}  // namespace forsmith::report
