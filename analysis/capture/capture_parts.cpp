#include "analysis/capture/capture_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "analysis/capture/capture.hpp"
#include "schemes/files/key_file.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

SignedItem record_item(CapturedSignature record) {
  SignedItem item{.kind = ItemKind::record,
                  .signature = std::move(record.signature),
                  .content_file = record.message_file,
                  .context = std::move(record.context)};
  if (record.message_file.empty()) item.content = owned_message(std::move(record.message));
  if (!record.signature_file.empty()) {
    require_regular_file(record.signature_file);
    item.signature = read_signature(record.signature_file);
  }
  return item;
}

}  // namespace

bool may_be_capture(std::string_view start) {
  constexpr std::size_t first_bytes = 4096;
  if (!is_plain_text(start.substr(0, std::min(start.find('\n'), first_bytes)))) return false;
  return start.find_first_of(",;\t| {") != std::string_view::npos;
}

void read_capture_parts(const FoundFile& file, TextStream text, FieldEncoding encoding, const TakePart& take) {
  // Among other files, any JSON would pass for a capture of bad records. So one of the first records must decode.
  constexpr std::size_t most_records_to_try = 100;
  const auto reader = std::make_shared<CaptureReader>(std::move(text), file.path, encoding);
  const auto pass_on = [&](Line record) {
    const Origin origin{file.path, record.number};
    const std::size_t bytes = record.text.size();
    take({origin, bytes, [reader, record = std::move(record)] {
            std::vector<SignedItem> items;
            items.push_back(record_item(reader->decode(record)));
            return items;
          }});
  };
  std::vector<Line> first;
  std::string first_fault;
  try {
    for (std::size_t bytes = 0; first.size() < most_records_to_try && bytes < longest_container;) {
      std::optional<Line> record = reader->next();
      if (!record) break;
      bytes += record->is_too_long ? longest_container : record->text.size();
      first.push_back(std::move(*record));
      try {
        if (!file.is_alone) static_cast<void>(reader->decode(first.back()));
        first_fault.clear();
        break;
      } catch (const InputError& fault) {
        if (first.size() == 1) first_fault = fmt::format("line {}: {}", first.back().number, fault.what());
      }
    }
  } catch (const InputError& fault) {
    throw NotASignature(file.is_alone ? fault.what() : "it is text that holds no signature");
  }
  if (first.empty()) throw NotASignature("the capture holds no records");
  if (!first_fault.empty()) throw NotASignature(fmt::format("it does not read as a capture ({})", first_fault));
  for (Line& record : first) pass_on(std::move(record));
  while (std::optional<Line> record = reader->next()) pass_on(std::move(*record));
}

}  // namespace forsmith
