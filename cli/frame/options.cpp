#include "cli/frame/options.hpp"

#include <algorithm>

namespace forsmith::cli {

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::excludes(std::string other_name) {
  excluded.push_back(std::move(other_name));
  return *this;
}

Option& Option::needs(std::string other_name) {
  needed.push_back(std::move(other_name));
  return *this;
}

Option& Option::suggests(std::vector<std::string> values) {
  suggestions = std::move(values);
  return *this;
}

Option& Options::repeated(std::string_view syntax, std::vector<std::string>& target, std::string_view help) {
  Option& option = append(syntax, help, [&target](const std::string& text) { target.push_back(text); });
  option.is_repeatable = true;
  return option;
}

Option& Options::flag(std::string_view name, bool& target, std::string_view help) {
  return append(name, help, [&target](const std::string& /*text*/) { target = true; });
}

const Option* Options::find(std::string_view name) const {
  const auto found = std::ranges::find(options_, name, &Option::name);
  return found == options_.end() ? nullptr : &*found;
}

Option& Options::append(std::string_view syntax, std::string_view help, std::function<void(const std::string&)> store) {
  Option& option = options_.emplace_back();
  const std::size_t space = syntax.find(' ');
  option.name = syntax.substr(0, space);
  if (space != std::string_view::npos) option.value_name = syntax.substr(space + 1);
  option.help = help;
  option.store = std::move(store);
  return option;
}

}  // namespace forsmith::cli
