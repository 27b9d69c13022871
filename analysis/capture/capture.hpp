#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "analysis/capture/field_encoding.hpp"
#include "analysis/capture/line_reader.hpp"

namespace forsmith {

/// A signature that a key issued.
struct CapturedSignature {
  Bytes message;
  Bytes signature;
  Bytes context;
};

/// Reads a capture: JSON objects, or CSV with any usual separator. Taking a record is quick and in order; decoding it,
/// which is most of the work, is safe on any thread.
class CaptureReader {
 public:
  CaptureReader(std::filesystem::path path, FieldEncoding encoding) : lines_(std::move(path)), encoding_(encoding) {}

  /// Skips blank lines, comments, titles and headers. Throws InputError if the file's start is of neither format.
  [[nodiscard]] std::optional<Line> next();
  /// Throws InputError, whose message says what is wrong with this record alone.
  [[nodiscard]] CapturedSignature decode(const Line& record) const;

 private:
  struct Columns {
    char separator = ',';
    std::size_t count = 0;
    std::size_t message = 0;
    std::size_t signature = 1;
    std::optional<std::size_t> context{};

    bool operator==(const Columns&) const = default;
  };

  [[nodiscard]] static std::optional<Columns> as_header(std::string_view line);
  [[nodiscard]] std::optional<Columns> as_bare_record(std::string_view line) const;
  /// Whether this line, which comes before the format is known, counts as a record.
  bool detect_format(const Line& line);
  void join_quoted_lines(Line& record);
  [[nodiscard]] Bytes decode_field(std::string_view name, std::string_view text) const;
  [[nodiscard]] CapturedSignature decode_json(std::string_view line) const;

  LineReader lines_;
  FieldEncoding encoding_;
  bool is_json_ = false;
  /// Of the line last read, and not yet taken.
  std::deque<Line> objects_;
  std::optional<Columns> columns_;
  std::size_t titles_ = 0;
  /// The line at which the format became known.
  std::uint64_t first_record_ = ~std::uint64_t{0};
};

}  // namespace forsmith
