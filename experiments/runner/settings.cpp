#include "experiments/runner/settings.hpp"

#include <fmt/format.h>
// toml++ 3.3 asserts on some malformed keys, just before it would report them properly.
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>
#include <ranges>

#include "support/text.hpp"

namespace forsmith {

class Settings::Converter {
 public:
  static Settings convert(const toml::table& table, const std::string& source) {
    Settings settings;
    settings.source_ = source;
    settings.line_ = std::max(1U, table.source().begin.line);
    for (const auto& [key, node] : table) {
      Entry entry{lower_case(key.str()), key.source().begin.line};
      std::ranges::replace(entry.key, '-', '_');
      if (settings.has(entry.key)) settings.refuse_at(entry.line, entry.key, "it is given twice");
      if (const toml::array* const list = node.as_array()) {
        for (const toml::node& element : *list) add(element, entry, settings);
      } else {
        add(node, entry, settings);
      }
      settings.entries_.push_back(std::move(entry));
    }
    return settings;
  }

 private:
  static void add(const toml::node& node, Entry& entry, const Settings& owner) {
    const std::uint32_t line = node.source().begin.line;
    if (const toml::table* const table = node.as_table()) {
      entry.tables.push_back(convert(*table, owner.source_));
    } else if (const auto* const text = node.as_string()) {
      entry.values.push_back({text->get(), line});
    } else if (const auto* const whole = node.as_integer()) {
      entry.values.push_back({std::to_string(whole->get()), line});
    } else if (const auto* const real = node.as_floating_point()) {
      entry.values.push_back({fmt::format("{}", real->get()), line});
    } else {
      owner.refuse_at(line, entry.key, "a value must be text or a number");
    }
  }
};

Settings::Settings(std::string_view text, std::string source) : source_(std::move(source)) {
  try {
    *this = Converter::convert(toml::parse(text), source_);
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}, line {}: {}", source_, error.source().begin.line, printable(error.description(), 200)));
  }
}

void Settings::allow_keys(const std::vector<std::string>& keys) const {
  for (const Entry& entry : entries_) {
    if (std::ranges::count(keys, entry.key) > 0) continue;
    refuse_at(entry.line, entry.key,
              fmt::format("unknown key{} (the keys here are {})", did_you_mean(entry.key, keys), join(keys, ", ")));
  }
}

const Settings::Entry* Settings::find(std::string_view key) const {
  const auto found =
      std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) { return entry.key == key; });
  return found == entries_.rend() ? nullptr : &*found;
}

std::vector<Settings::Value> Settings::values(std::string_view key) const {
  const Entry* const entry = find(key);
  if (entry == nullptr) return {};
  if (entry->values.empty() || !entry->tables.empty()) refuse(key, "it needs a value, or a list of at least one");
  return entry->values;
}

std::vector<Settings> Settings::tables(std::string_view key) const {
  const Entry* const entry = find(key);
  if (entry == nullptr) return {};
  if (!entry->values.empty()) refuse(key, "it must be a table");
  return entry->tables;
}

Settings Settings::overridden_by(std::string_view key) const {
  Settings merged = *this;
  for (const Settings& table : tables(key))
    merged.entries_.insert(merged.entries_.end(), table.entries_.begin(), table.entries_.end());
  return merged;
}

void Settings::blaming_line(std::uint32_t line, std::string_view key, const std::function<void()>& action) const {
  try {
    action();
  } catch (const InputError& error) {
    refuse_at(line, key, error.what());
  }
}

void Settings::refuse_at(std::uint32_t line, std::string_view key, std::string_view fault) const {
  throw InputError(fmt::format("{}, line {}: {}: {}", source_, line, printable(key), fault));
}

}  // namespace forsmith
