#include "cli/frame/issued_log.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/output.hpp"
#include "support/files.hpp"

namespace forsmith::cli {

IssuedListener IssuedLog::listener() {
  const auto warn_in = [](List& list) {
    return [&list](const Origin& origin, const std::string& text) {
      if (list.add(origin, text)) print_warning(fmt::format("{}: {}", origin.text(), text));
    };
  };
  return {.bad = warn_in(notes_.bad),
          .skipped =
              [this](const Origin& origin, const std::string& reason) {
                if (notes_.skipped.add(origin, reason))
                  print_note(fmt::format("skipped {}: {}", origin.text(), reason));
              },
          .warn = warn_in(warned_),
          .progress =
              [this](std::uint64_t items) {
                items_ = items;
                if (progress_) progress_->update(static_cast<double>(items), 0);
              },
          .reading =
              [this](const Origin& origin, std::uint64_t bytes, std::uint64_t total_bytes) {
                if (!progress_) return;
                progress_->update(static_cast<double>(items_), 0,
                                  fmt::format("{}% of what {} signs", 100 * bytes / total_bytes,
                                              quoted_path(origin.file.filename())));
              }};
}

void IssuedLog::finish(Json& result) {
  progress_.reset();
  const auto note_rest = [](const List& list, std::string_view what) {
    if (list.count > list.first.size()) print_warning(fmt::format("{} more {}", list.count - list.first.size(), what));
  };
  note_rest(notes_.bad, "records are bad");
  note_rest(notes_.skipped, "items were skipped");
  note_rest(warned_, "records have warnings");
  notes_.add_json(result);
}

}  // namespace forsmith::cli
