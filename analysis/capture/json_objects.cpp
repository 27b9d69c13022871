#include "analysis/capture/json_objects.hpp"

#include <yajl/yajl_parse.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>

#include "support/text.hpp"

namespace forsmith {
namespace {

/// Receives YAJL's events. Returning false from one stops the parser.
struct JsonEvents {
  JsonObject object;
  std::size_t depth = 0;
  std::string name;
  std::exception_ptr failure;

  bool member(std::optional<std::string_view> value) {
    if (depth == 1) object.members.insert_or_assign(name, value);
    return depth > 0;
  }
  bool open(bool is_object) { return (member(std::nullopt) || is_object) && ++depth <= deepest_json; }
  bool close() {
    object.is_whole = --depth == 0;
    return !object.is_whole;
  }

  /// No exception may pass through YAJL, which is C.
  template <class Handle>
  static int on(void* context, const Handle& handle) {
    auto& events = *static_cast<JsonEvents*>(context);
    try {
      return handle(events) ? 1 : 0;
    } catch (...) {
      events.failure = std::current_exception();
      return 0;
    }
  }
};

int on_json_scalar(void* context) {
  return JsonEvents::on(context, [](JsonEvents& events) { return events.member(std::nullopt); });
}
int on_json_string(void* context, const unsigned char* text, std::size_t size) {
  return JsonEvents::on(context, [&](JsonEvents& events) { return events.member(as_text({text, size})); });
}
int on_json_name(void* context, const unsigned char* text, std::size_t size) {
  return JsonEvents::on(context, [&](JsonEvents& events) {
    events.name = lower_case(trimmed(as_text({text, size})));
    return true;
  });
}
template <bool IsObject>
int on_json_open(void* context) {
  return JsonEvents::on(context, [](JsonEvents& events) { return events.open(IsObject); });
}
int on_json_close(void* context) {
  return JsonEvents::on(context, [](JsonEvents& events) { return events.close(); });
}

constexpr yajl_callbacks json_callbacks{
    .yajl_null = nullptr,
    .yajl_boolean = [](void* context, int /*value*/) { return on_json_scalar(context); },
    .yajl_integer = nullptr,
    .yajl_double = nullptr,
    .yajl_number = [](void* context, const char* /*text*/, std::size_t /*size*/) { return on_json_scalar(context); },
    .yajl_string = on_json_string,
    .yajl_start_map = on_json_open<true>,
    .yajl_map_key = on_json_name,
    .yajl_end_map = on_json_close,
    .yajl_start_array = on_json_open<false>,
    .yajl_end_array = on_json_close};

/// Skips what stands between records: an array's punctuation, byte-order marks, and lines that hold no record.
void skip_between_objects(TextStream& text) {
  constexpr std::size_t longest_filler = 4096;
  bool starts_line = false;
  for (std::string_view start; !(start = text.ahead(longest_filler).substr(0, longest_filler)).empty();) {
    if (start.starts_with(byte_order_mark)) {
      text.skip(byte_order_mark.size());
    } else if (start.front() == '\n') {
      text.skip(1);
      starts_line = true;
    } else if (starts_line && is_filler_line(start.substr(0, start.find('\n')))) {
      text.skip_to("\n");
    } else if (const std::size_t punctuation = start.find_first_not_of(" \t,[]"); punctuation > 0) {
      text.skip(std::min(punctuation, start.size()));
      starts_line = false;
    } else {
      return;
    }
  }
}

/// Skips a broken object, whose first `sound` bytes parsed, up to where the next one may start.
void skip_broken_object(TextStream& text, std::size_t sound) {
  // The mistake may be that the object was cut off and the next line starts another.
  const std::string_view start = text.ahead(1).substr(0, sound);
  text.skip(std::max<std::size_t>(1, std::min(start.find('\n'), start.size())));
  text.skip_to("{\n");
  // The other lines of an indented object start with a name or a closing brace.
  for (skip_between_objects(text); text.ahead(1).starts_with('"') || text.ahead(1).starts_with('}');
       skip_between_objects(text)) {
    text.skip_to("{\n");
  }
}

/// The length of the line, if it is one object with no other inside, as in most JSON Lines. Such a line is parsed only
/// when it is decoded, which is done on all threads.
std::optional<std::size_t> flat_object_line(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('{', 1));
  const std::size_t end = line.find('\n');
  if (end == std::string_view::npos || line.find('}') != end - 1) return std::nullopt;
  return end;
}

}  // namespace

JsonObject parse_json_object(const std::function<std::string_view(std::size_t offset)>& text_from) {
  JsonEvents events;
  const std::unique_ptr<yajl_handle_t, decltype(&yajl_free)> parser(yajl_alloc(&json_callbacks, nullptr, &events),
                                                                    yajl_free);
  if (!parser) throw std::bad_alloc();
  yajl_config(parser.get(), yajl_dont_validate_strings, 1);
  std::size_t& length = events.object.length;
  for (std::string_view piece; !(piece = text_from(length)).empty(); length += piece.size()) {
    if (yajl_parse(parser.get(), as_bytes(piece).data(), piece.size()) == yajl_status_ok) continue;
    length += yajl_get_bytes_consumed(parser.get());
    break;
  }
  if (events.failure) std::rethrow_exception(events.failure);
  return std::move(events.object);
}

JsonObject parse_json_object(std::string_view text) {
  return parse_json_object([text](std::size_t offset) { return text.substr(offset); });
}

bool starts_json_object(std::string_view line) {
  const std::size_t start = line.find_first_not_of(" \t,[]");
  return start != std::string_view::npos && line[start] == '{';
}

std::optional<Line> next_json_object(TextStream& text) {
  constexpr std::size_t usual_record = std::size_t{1} << 17U;
  skip_between_objects(text);
  const std::string_view start = text.ahead(usual_record);
  if (start.empty()) return std::nullopt;
  Line record{.number = text.line()};
  JsonObject object;
  if (start.front() != '{') {
    object.length = 1;
  } else if (const auto length = flat_object_line(start)) {
    object = {.is_whole = true, .length = *length};
  } else {
    // YAJL reads a string again from its start with each piece, so the pieces grow.
    object = parse_json_object([&](std::size_t offset) {
      return text.ahead(std::min(2 * offset + 1, LineReader::longest_line))
          .substr(0, LineReader::longest_line)
          .substr(offset);
    });
  }
  if (object.is_whole) {
    record.text = text.ahead(1).substr(0, object.length);
    text.skip(object.length);
    return record;
  }
  record.is_too_long = object.length >= LineReader::longest_line;
  if (!record.is_too_long) record.text = text.ahead(1).substr(0, 1);
  skip_broken_object(text, object.length - 1);
  return record;
}

}  // namespace forsmith
