#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/capture/field_encoding.hpp"
#include "analysis/capture/line_reader.hpp"

namespace forsmith {

/// A signature that a key issued.
struct CapturedSignature {
  Bytes message;
  Bytes signature;
  Bytes context;
  /// Where the record names a file in place of the bytes. A relative name starts at the capture's folder.
  std::filesystem::path message_file{};
  std::filesystem::path signature_file{};
};

/// Reads a capture: JSON objects, or CSV with any usual separator. Taking a record is quick and in order; decoding it,
/// which is most of the work, is safe on any thread.
class CaptureReader {
 public:
  CaptureReader(const std::filesystem::path& path, FieldEncoding encoding)
      : CaptureReader(TextStream(path), path, encoding) {}
  /// `text` is the content of `path`.
  CaptureReader(TextStream text, const std::filesystem::path& path, FieldEncoding encoding);

  /// Skips blank lines, comments, titles and headers. Throws InputError if the file's start is of neither format.
  [[nodiscard]] std::optional<Line> next();
  /// Throws InputError, whose message says what is wrong with this record alone.
  [[nodiscard]] CapturedSignature decode(const Line& record) const;

 private:
  struct Columns {
    char separator = ',';
    /// In lower case.
    std::vector<std::string> names{};

    bool operator==(const Columns&) const = default;
  };
  /// The text of a record's field, if it has one of that name.
  using Fields = std::function<std::optional<std::string_view>(std::string_view name)>;

  [[nodiscard]] static std::optional<Columns> as_header(std::string_view line);
  [[nodiscard]] std::optional<Columns> as_bare_record(std::string_view line) const;
  /// Whether this line, which comes before the format is known, counts as a record.
  bool detect_format(const Line& line);
  void join_quoted_lines(Line& record);
  [[nodiscard]] Bytes decode_field(std::string_view name, std::string_view text) const;
  /// Fills in the bytes or the file. False if the record has neither.
  bool decode_content(const Fields& fields, std::string_view name, Bytes& bytes, std::filesystem::path& file) const;
  [[nodiscard]] CapturedSignature decode_fields(const Fields& fields) const;

  LineReader lines_;
  std::filesystem::path folder_;
  FieldEncoding encoding_;
  bool is_json_ = false;
  std::optional<Columns> columns_;
  std::size_t titles_ = 0;
  /// The line at which the format became known.
  std::uint64_t first_record_ = ~std::uint64_t{0};
};

}  // namespace forsmith
