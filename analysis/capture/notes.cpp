#include "analysis/capture/notes.hpp"

#include <nlohmann/json.hpp>

namespace forsmith {

bool IssuedNotes::List::add(const Origin& origin, const std::string& text) {
  if (++count > most_listed) return false;
  first.emplace_back(origin, text);
  return true;
}

IssuedListener IssuedNotes::listener() {
  return {.bad = [this](const Origin& origin, const std::string& fault) { bad.add(origin, fault); },
          .skipped = [this](const Origin& origin, const std::string& reason) { skipped.add(origin, reason); }};
}

void IssuedNotes::add_json(nlohmann::ordered_json& result) const {
  const auto items_of = [](const List& list, const char* text_name) {
    nlohmann::ordered_json items = nlohmann::ordered_json::array();
    for (const auto& [origin, text] : list.first)
      items.push_back({{"file", origin.file.string()}, {"line", origin.line}, {text_name, text}});
    return items;
  };
  result["bad_records"] = items_of(bad, "fault");
  result["skipped"] = skipped.count;
  result["skipped_files"] = items_of(skipped, "reason");
}

}  // namespace forsmith
