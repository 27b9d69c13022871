#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "support/errors.hpp"

namespace forsmith {

/// A table of a TOML file, whose errors name the line. Keys may be in any letter case, with `-` for `_`. A value is
/// read as text, so a number may also be written `"2^20"`.
class Settings {
 public:
  /// `source` names the file in messages.
  Settings(std::string_view text, std::string source);

  void allow_keys(const std::vector<std::string>& keys) const;
  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }

  /// A list, or one value as a list of one, each read by `parse`.
  template <class Parse>
  [[nodiscard]] auto many(std::string_view key, const Parse& parse) const {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Parse, const std::string&>>> parsed;
    for (const Value& value : values(key)) blaming_line(value.line, key, [&] { parsed.push_back(parse(value.text)); });
    return parsed;
  }

  template <class Parse>
  [[nodiscard]] auto one(std::string_view key, const Parse& parse) const {
    const auto parsed = many(key, parse);
    if (parsed.size() > 1) refuse(key, "it takes one value, not a list");
    return parsed.empty() ? std::nullopt : std::optional(parsed.front());
  }

  /// A table, or an array of them.
  [[nodiscard]] std::vector<Settings> tables(std::string_view key) const;
  /// This table, with the keys of one of its subtables on top.
  [[nodiscard]] Settings overridden_by(std::string_view key) const;

  /// Reports an InputError of `action` at the key's line.
  void blaming(std::string_view key, const std::function<void()>& action) const {
    blaming_line(line_of(key), key, action);
  }
  [[noreturn]] void refuse(std::string_view key, std::string_view fault) const { refuse_at(line_of(key), key, fault); }

 private:
  struct Value {
    std::string text;
    std::uint32_t line = 0;
  };
  struct Entry {
    std::string key;
    std::uint32_t line = 0;
    std::vector<Value> values{};
    std::vector<Settings> tables{};
  };
  class Converter;

  Settings() = default;

  [[nodiscard]] const Entry* find(std::string_view key) const;
  [[nodiscard]] std::vector<Value> values(std::string_view key) const;
  [[nodiscard]] std::uint32_t line_of(std::string_view key) const { return has(key) ? find(key)->line : line_; }
  void blaming_line(std::uint32_t line, std::string_view key, const std::function<void()>& action) const;
  [[noreturn]] void refuse_at(std::uint32_t line, std::string_view key, std::string_view fault) const;

  std::string source_;
  std::uint32_t line_ = 1;
  /// A later entry overrides an earlier one.
  std::vector<Entry> entries_;
};

}  // namespace forsmith
