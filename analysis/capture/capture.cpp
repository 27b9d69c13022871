#include "analysis/capture/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "analysis/capture/csv_row.hpp"
#include "analysis/capture/json_objects.hpp"
#include "support/base64.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::string_view separators = ",;\t| ";
constexpr std::size_t longest_header = 4096;

/// The fields that may hold the name of a file, in place of the bytes of `field`.
std::vector<std::string_view> file_fields(std::string_view field) {
  if (field == "message") return {"message_file", "message file", "file", "path"};
  return {"signature_file", "signature file"};
}

bool has_column_for(const std::vector<std::string>& names, std::string_view field) {
  const std::vector<std::string_view> files = file_fields(field);
  return std::ranges::count(names, field) > 0 || std::ranges::find_first_of(names, files) != names.end();
}

}  // namespace

CaptureReader::CaptureReader(TextStream text, const std::filesystem::path& path, FieldEncoding encoding)
    : lines_(std::move(text)), folder_(path.has_parent_path() ? path.parent_path() : "."), encoding_(encoding) {}

std::optional<CaptureReader::Columns> CaptureReader::as_header(std::string_view line) {
  if (line.size() > longest_header) return std::nullopt;
  const std::string text = lower_case(line);
  if (text.find("signature") == std::string::npos) return std::nullopt;
  for (const char separator : separators) {
    std::vector<std::string> names = csv_cells(text, separator).value_or(std::vector<std::string>());
    // A title may contain the words "message" and "signature", so a header split by spaces may have no other columns.
    if (separator == ' ' && names.size() > (std::ranges::count(names, "context") > 0 ? 3 : 2)) break;
    if (has_column_for(names, "message") && has_column_for(names, "signature"))
      return Columns{separator, std::move(names)};
  }
  return std::nullopt;
}

std::optional<CaptureReader::Columns> CaptureReader::as_bare_record(std::string_view line) const {
  constexpr std::size_t shortest_signature = 32;
  for (const char separator : separators) {
    const auto cells = csv_cells(line, separator);
    if (!cells || cells->size() < 2 || cells->size() > 3 || (*cells)[1].size() < 2 * shortest_signature) continue;
    try {
      for (const std::string_view cell : *cells) static_cast<void>(decode_field("", cell));
      return Columns{separator, {"message", "signature", "context"}};
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

bool CaptureReader::detect_format(const Line& line) {
  constexpr std::size_t most_titles = 20;
  if (line.is_too_long) return true;
  columns_ = as_header(line.text);
  if (columns_) return false;
  columns_ = as_bare_record(line.text);
  if (columns_) return true;
  if (++titles_ > most_titles || lines_.rest().ahead(1).empty()) {
    throw InputError(fmt::format(
        "it is no certificate, CMS file or capture: up to line {}, it has no JSON object and no header with the "
        "columns 'message' and 'signature'",
        line.number));
  }
  // What is long enough to be a damaged record must not pass for a title.
  return trimmed(line.text).size() > longest_header;
}

std::optional<Line> CaptureReader::next() {
  while (!is_json_) {
    // JSON is recognised before its first line is read, since that line may be the whole file.
    if (!columns_) {
      std::string_view start = lines_.rest().ahead(longest_header);
      if (start.starts_with(byte_order_mark)) start.remove_prefix(byte_order_mark.size());
      is_json_ = starts_json_object(start);
      if (is_json_) first_record_ = lines_.rest().line();
      if (is_json_) break;
    }
    std::optional<Line> line = lines_.next();
    if (!line) return std::nullopt;
    if (!line->is_too_long && is_filler_line(line->text)) continue;
    if (!columns_) {
      const bool is_record = detect_format(*line);
      if (columns_) first_record_ = line->number;
      if (!is_record) continue;
    }
    if (!columns_) return line;
    if (as_header(line->text) == columns_) continue;
    join_quoted_lines(*line);
    return line;
  }
  return next_json_object(lines_.rest());
}

void CaptureReader::join_quoted_lines(Line& record) {
  // A quoted cell may hold line breaks. A record that was cut off must not swallow the next ones, so lines are joined
  // only if they then make a whole row.
  constexpr std::size_t most_lines = 2000;
  if (record.text.find('"') == std::string::npos || csv_cells(record.text, columns_->separator)) return;
  std::string joined = record.text;
  for (std::size_t taken = 0; taken < most_lines && joined.size() < LineReader::longest_line; ++taken) {
    const Line* const more = lines_.peek(taken);
    if (more == nullptr) return;
    (joined += '\n') += more->text;
    if (more->text.find('"') == std::string::npos) continue;
    const auto cells = csv_cells(joined, columns_->separator);
    if (!cells && more->text.size() > longest_header) return;
    if (!cells) continue;
    if (cells->size() != columns_->names.size()) return;
    for (std::size_t i = 0; i <= taken; ++i) static_cast<void>(lines_.next());
    record.text = std::move(joined);
    return;
  }
}

Bytes CaptureReader::decode_field(std::string_view name, std::string_view text) const {
  try {
    return encoding_ == FieldEncoding::hex ? from_hex(text) : from_base64(text);
  } catch (const InputError&) {
    throw InputError(fmt::format("its {} is not {}", name, encoding_ == FieldEncoding::hex ? "hex" : "base64"));
  }
}

bool CaptureReader::decode_content(const Fields& fields, std::string_view name, Bytes& bytes,
                                   std::filesystem::path& file) const {
  const std::optional<std::string_view> text = fields(name);
  // Beside a column of bytes, a plain `file` or `path` is only a remark.
  for (const std::string_view field : file_fields(name)) {
    if (text && (!text->empty() || !field.starts_with(name))) continue;
    const std::optional<std::string_view> file_name = fields(field);
    if (!file_name || file_name->empty()) continue;
    file = folder_ / *file_name;
    return true;
  }
  if (!text) return false;
  try {
    bytes = decode_field(name, *text);
  } catch (const InputError&) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(folder_ / *text, ignored)) throw;
    file = folder_ / *text;
  }
  return true;
}

CapturedSignature CaptureReader::decode_fields(const Fields& fields) const {
  CapturedSignature record;
  const bool has_message = decode_content(fields, "message", record.message, record.message_file);
  if (!has_message || !decode_content(fields, "signature", record.signature, record.signature_file)) {
    throw InputError(fmt::format("it has no '{}'", has_message ? "signature" : "message"));
  }
  record.context = decode_field("context", fields("context").value_or(""));
  return record;
}

CapturedSignature CaptureReader::decode(const Line& record) const {
  if (record.is_too_long) throw InputError(fmt::format("it is longer than {} MiB", LineReader::longest_line >> 20U));
  if (record.number < first_record_) throw InputError("it is neither a header nor a record");
  if (is_json_) {
    const JsonObject object = parse_json_object(record.text);
    if (!object.is_whole) throw InputError("it is not a JSON object");
    return decode_fields([&](std::string_view name) -> std::optional<std::string_view> {
      const auto member = object.members.find(name);
      if (member == object.members.end()) return std::nullopt;
      if (!member->second) throw InputError(fmt::format("its {} is not a string", name));
      return *member->second;
    });
  }
  const auto cells = csv_cells(record.text, columns_->separator);
  if (!cells) throw InputError("it has a stray quote");
  return decode_fields([&](std::string_view name) -> std::optional<std::string_view> {
    const auto column = static_cast<std::size_t>(std::ranges::find(columns_->names, name) - columns_->names.begin());
    if (column == columns_->names.size()) return std::nullopt;
    if (column < cells->size()) return (*cells)[column];
    if (name == "context") return std::nullopt;
    throw InputError("it has too few cells");
  });
}

}  // namespace forsmith
