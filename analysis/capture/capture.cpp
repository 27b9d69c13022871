#include "analysis/capture/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "analysis/capture/json_objects.hpp"
#include "support/base64.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::string_view separators = ",;\t| ";
constexpr std::size_t longest_header = 4096;

/// The cells of an RFC 4180 row, without their quotes. Nothing if a quote is left open or is followed by other text.
std::optional<std::vector<std::string_view>> split_cells(std::string_view row, char separator) {
  const auto skip_blanks = [&] {
    while (!row.empty() && (row.front() == ' ' || row.front() == '\t') && row.front() != separator)
      row.remove_prefix(1);
  };
  std::vector<std::string_view> cells;
  while (true) {
    skip_blanks();
    if (row.starts_with('"')) {
      std::size_t end = row.find('"', 1);
      while (end != std::string_view::npos && row.substr(end).starts_with("\"\"")) end = row.find('"', end + 2);
      if (end == std::string_view::npos) return std::nullopt;
      cells.push_back(trimmed(row.substr(1, end - 1)));
      row.remove_prefix(end + 1);
      skip_blanks();
      if (!row.empty() && row.front() != separator) return std::nullopt;
    } else {
      const std::string_view cell = row.substr(0, row.find(separator));
      cells.push_back(trimmed(cell));
      row.remove_prefix(cell.size());
    }
    if (row.empty()) return cells;
    row.remove_prefix(1);
  }
}

/// A JSON parser takes longer over a signature's text than the verifier does over its bytes. So long strings are put
/// aside, and a NUL and an index stand in for each. A line with an escape is left as it is.
std::string without_long_strings(std::string_view line, std::vector<std::string_view>& aside) {
  constexpr std::size_t long_string = 256;
  if (line.find('\\') != std::string_view::npos) return std::string(line);
  std::string shortened;
  for (bool is_inside = false;; is_inside = !is_inside) {
    const std::string_view part = line.substr(0, line.find('"'));
    if (is_inside && part.size() >= long_string) {
      shortened += fmt::format("\\u0000{}", aside.size());
      aside.push_back(part);
    } else {
      shortened += part;
    }
    if (part.size() == line.size()) return shortened;
    shortened += '"';
    line.remove_prefix(part.size() + 1);
  }
}

/// A comment needs its space, since a spreadsheet may start a row with `#` or `#VALUE!`.
bool is_filler(std::string_view line) {
  return line.starts_with("# ") || line.find_first_not_of(",;\t| \"[]#`") == std::string_view::npos;
}

}  // namespace

std::optional<CaptureReader::Columns> CaptureReader::as_header(std::string_view line) {
  if (line.size() > longest_header) return std::nullopt;
  const std::string names = lower_case(line);
  for (const char separator : separators) {
    const std::vector<std::string_view> cells = split_cells(names, separator).value_or(std::vector<std::string_view>());
    const auto column = [&](std::string_view name) {
      const auto found = std::ranges::find(cells, name);
      return found == cells.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - cells.begin()));
    };
    // A title may well have both words in it.
    if (separator == ' ' && cells.size() > (column("context") ? 3 : 2)) break;
    if (column("message") && column("signature")) {
      return Columns{separator, cells.size(), *column("message"), *column("signature"), column("context")};
    }
  }
  return std::nullopt;
}

std::optional<CaptureReader::Columns> CaptureReader::as_bare_record(std::string_view line) const {
  constexpr std::size_t shortest_signature = 32;
  for (const char separator : separators) {
    const auto cells = split_cells(line, separator);
    if (!cells || cells->size() < 2 || cells->size() > 3 || (*cells)[1].size() < 2 * shortest_signature) continue;
    try {
      for (const std::string_view cell : *cells) static_cast<void>(decode_field("", cell));
      return Columns{.separator = separator, .count = cells->size(), .context = 2};
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

bool CaptureReader::detect_format(const Line& line) {
  constexpr std::size_t most_titles = 20;
  const std::string_view text = trimmed(line.text);
  is_json_ = starts_json_object(text);
  if (is_json_ || line.is_too_long) return true;
  columns_ = as_header(line.text);
  if (columns_) return false;
  columns_ = as_bare_record(line.text);
  if (columns_) return true;
  if (++titles_ > most_titles || lines_.peek(0) == nullptr) {
    throw InputError(fmt::format(
        "the capture has, up to line {}, no JSON object and no header with the columns 'message' and 'signature'",
        line.number));
  }
  // What is long enough to be a damaged record must not pass for a title.
  return text.size() > longest_header;
}

std::optional<Line> CaptureReader::next() {
  while (objects_.empty()) {
    std::optional<Line> line = lines_.next();
    if (!line) return std::nullopt;
    if (!line->is_too_long && is_filler(line->text)) continue;
    if (!is_json_ && !columns_) {
      const bool is_record = detect_format(*line);
      if (is_json_ || columns_) first_record_ = line->number;
      if (!is_record) continue;
    }
    if (is_json_) {
      objects_ = take_json_objects(std::move(*line), lines_);
    } else if (!columns_ || as_header(line->text) != columns_) {
      if (columns_) join_quoted_lines(*line);
      return line;
    }
  }
  Line object = std::move(objects_.front());
  objects_.pop_front();
  return object;
}

void CaptureReader::join_quoted_lines(Line& record) {
  // A quoted cell may hold line breaks. A record that was cut off must not swallow the next ones, so lines are joined
  // only if they then make a whole row.
  constexpr std::size_t most_lines = 2000;
  if (record.text.find('"') == std::string::npos || split_cells(record.text, columns_->separator)) return;
  std::string joined = record.text;
  for (std::size_t taken = 0; taken < most_lines && joined.size() < LineReader::longest_line; ++taken) {
    const Line* const more = lines_.peek(taken);
    if (more == nullptr) return;
    (joined += '\n') += more->text;
    if (more->text.find('"') == std::string::npos) continue;
    const auto cells = split_cells(joined, columns_->separator);
    if (!cells && more->text.size() > longest_header) return;
    if (!cells) continue;
    if (cells->size() != columns_->count) return;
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

CapturedSignature CaptureReader::decode(const Line& record) const {
  if (record.is_too_long) throw InputError(fmt::format("it is longer than {} MiB", LineReader::longest_line >> 20U));
  if (record.number < first_record_) throw InputError("it is neither a header nor a record");
  if (is_json_) return decode_json(trimmed(record.text));
  const auto cells = split_cells(record.text, columns_->separator);
  if (!cells) throw InputError("it has a stray quote");
  if (cells->size() <= std::max(columns_->message, columns_->signature)) throw InputError("it has too few cells");
  const bool has_context = columns_->context && *columns_->context < cells->size();
  return {decode_field("message", (*cells)[columns_->message]),
          decode_field("signature", (*cells)[columns_->signature]),
          has_context ? decode_field("context", (*cells)[*columns_->context]) : Bytes()};
}

CapturedSignature CaptureReader::decode_json(std::string_view line) const {
  std::vector<std::string_view> aside;
  const auto object = nlohmann::ordered_json::parse(without_long_strings(line, aside), nullptr, false);
  if (!object.is_object()) throw InputError("it is not a JSON object");
  const auto field = [&](std::string_view name) -> std::optional<Bytes> {
    for (const auto& [key, value] : object.items()) {
      if (lower_case(trimmed(key)) != name || value.is_null()) continue;
      if (!value.is_string()) throw InputError(fmt::format("its {} is not a string", name));
      const auto& text = value.get_ref<const std::string&>();
      return decode_field(name, !aside.empty() && text.starts_with('\0') ? aside.at(std::stoul(text.substr(1))) : text);
    }
    return std::nullopt;
  };
  std::optional<Bytes> message = field("message");
  std::optional<Bytes> signature = field("signature");
  if (!message || !signature) throw InputError(fmt::format("it has no '{}'", message ? "signature" : "message"));
  return {std::move(*message), std::move(*signature), field("context").value_or(Bytes())};
}

}  // namespace forsmith
