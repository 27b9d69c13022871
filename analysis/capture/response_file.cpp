#include "analysis/capture/response_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "support/text.hpp"

namespace forsmith {
namespace {

using AnswerFields = std::map<std::string, std::string, std::less<>>;

/// The name in lower case, and the value. The name is empty if the line is no such pair.
std::pair<std::string, std::string_view> answer_field(std::string_view line) {
  constexpr std::size_t longest_name = 32;
  const std::size_t equals = line.substr(0, longest_name).find('=');
  if (equals == std::string_view::npos || trimmed(line).starts_with('#') || trimmed(line).starts_with('[')) return {};
  std::string name = lower_case(trimmed(line.substr(0, equals)));
  if (name == "message") name = "msg";
  if (name == "signature") name = "sig";
  if (name == "context") name = "ctx";
  return {name, trimmed(line.substr(equals + 1))};
}

/// `sm` is the signature and then the message. Where signatures vary in length, it is that length in 4 bytes, the
/// message and then the signature.
Bytes signature_in(ByteView signed_message, ByteView message) {
  constexpr std::size_t length_bytes = 4;
  if (signed_message.size() >= length_bytes + message.size()) {
    const ByteView rest = signed_message.subspan(length_bytes + message.size());
    Bytes length;
    append_big_endian(length, rest.size(), length_bytes);
    std::ranges::reverse(length);
    if (same_bytes(signed_message, concatenate({length, message, rest}))) return to_bytes(rest);
  }
  if (!as_text(signed_message).ends_with(as_text(message))) throw InputError("its 'sm' does not hold its 'msg'");
  return to_bytes(signed_message.first(signed_message.size() - message.size()));
}

SignedItem answer_item(const AnswerFields& fields) {
  const auto bytes_of = [&](std::string_view name) {
    const auto field = fields.find(name);
    try {
      return field == fields.end() ? Bytes() : from_hex(field->second);
    } catch (const InputError&) {
      throw InputError(fmt::format("its '{}' is not hex", name));
    }
  };
  if (!fields.contains("msg")) throw InputError("it has no 'msg'");
  // An empty message is written as 00.
  Bytes message = fields.contains("mlen") && fields.at("mlen") == "0" ? Bytes() : bytes_of("msg");
  const Bytes signed_message = bytes_of("sm");
  Bytes signature = signed_message.empty() ? bytes_of("sig") : signature_in(signed_message, message);
  if (signature.empty()) throw NotASignature("it has no 'sm' and no 'sig'");
  return {.kind = ItemKind::known_answer,
          .signature = std::move(signature),
          .content = owned_message(std::move(message)),
          .context = bytes_of("ctx"),
          .signer = {.key = bytes_of("pk")}};
}

}  // namespace

bool starts_like_response_file(std::string_view start) {
  constexpr std::size_t most_lines = 40;
  std::size_t lines = 0;
  for (const std::string_view line : split(start, '\n')) {
    if (answer_field(line).first == "msg") return true;
    if (++lines == most_lines) break;
  }
  return false;
}

void read_response_parts(const std::filesystem::path& path, LineReader lines, const TakePart& take) {
  constexpr std::size_t most_fields = 100;
  AnswerFields fields;
  FilePart part;
  std::string last_key;
  const auto end_answer = [&] {
    // A key may be stated once, for all the answers after it.
    last_key = fields.try_emplace("pk", last_key).first->second;
    const bool is_answer = fields.contains("msg") || fields.contains("sm") || fields.contains("sig");
    part.decode = [answer = std::exchange(fields, {})] { return std::vector{answer_item(answer)}; };
    FilePart ended = std::exchange(part, {});
    if (is_answer) take(std::move(ended));
  };
  while (const std::optional<Line> line = lines.next()) {
    const auto [name, value] = answer_field(line->text);
    if (name.empty()) continue;
    if (name == "count" || fields.contains(name) || fields.size() == most_fields) end_answer();
    if (fields.empty()) part.origin = {path, line->number};
    fields.emplace(name, value);
    part.bytes += value.size();
  }
  end_answer();
}

}  // namespace forsmith
