#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace forsmith::cli {

/// One option or positional argument of a command.
struct Option {
  std::string name;        ///< `--seed`, or `SCHEME` for a positional argument
  std::string value_name;  ///< `HEX`; empty for flags and positional arguments
  std::string help;
  std::function<void(const std::string&)> store;
  bool is_required = false;
  bool is_repeatable = false;
  std::vector<std::string> excluded;
  std::vector<std::string> needed;
  std::vector<std::string> suggestions;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value_name.empty(); }
  [[nodiscard]] std::string syntax() const { return value_name.empty() ? name : name + ' ' + value_name; }

  Option& required();
  Option& excludes(std::string other_name);
  Option& needs(std::string other_name);
  /// Values for shell completion to offer. Checking the value is still the parser's job.
  Option& suggests(std::vector<std::string> values);
};

/// What a command accepts. `syntax` is `--name VALUE`, or `NAME` for a positional argument. A target keeps its value
/// unless the option is given; a `std::optional` target tells whether it was.
class Options {
 public:
  /// A value taken as typed, into a string or a path.
  template <class Target>
  Option& add(std::string_view syntax, Target& target, std::string_view help) {
    return append(syntax, help, [&target](const std::string& text) { target = text; });
  }

  /// A value read by `parse`, whose InputError is reported under the option's name.
  template <class Target, class Parse>
  Option& add(std::string_view syntax, Target& target, Parse parse, std::string_view help) {
    return append(syntax, help, [&target, parse](const std::string& text) { target = parse(text); });
  }

  Option& repeated(std::string_view syntax, std::vector<std::string>& target, std::string_view help);
  Option& flag(std::string_view name, bool& target, std::string_view help);

  [[nodiscard]] const std::deque<Option>& all() const { return options_; }
  [[nodiscard]] const Option* find(std::string_view name) const;

 private:
  Option& append(std::string_view syntax, std::string_view help, std::function<void(const std::string&)> store);

  std::deque<Option> options_;
};

}  // namespace forsmith::cli
