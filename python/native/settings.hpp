#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>

#include "analysis/estimate.hpp"
#include "analysis/parse_bits.hpp"
#include "support/errors.hpp"
#include "support/per_second.hpp"
#include "support/quantity.hpp"

namespace forsmith::python {

/// The keyword arguments that were given, each as text. So the command's own parsers read and check them, and `2**33`,
/// `"2^33"` and `"10y"` all work.
using SettingTexts = std::map<std::string, std::string>;

class Settings {
 public:
  explicit Settings(SettingTexts texts) : texts_(std::move(texts)) {}

  [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
    const auto found = texts_.find(name);
    return found == texts_.end() ? std::nullopt : std::optional(found->second);
  }
  [[nodiscard]] bool flag(const std::string& name) const { return texts_.contains(name); }

  /// An InputError of the parser gets the argument's name.
  template <class Parse>
  [[nodiscard]] auto parsed(const std::string& name, const Parse& parse) const
      -> std::optional<decltype(parse(name))> try {
    const std::optional<std::string> given = text(name);
    return given ? std::optional(parse(*given)) : std::nullopt;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }

  [[nodiscard]] std::optional<std::uint64_t> count(const std::string& name, std::uint64_t least,
                                                   std::uint64_t most) const {
    return parsed(name, [&](std::string_view given) { return parse_count_between(given, least, most); });
  }

  [[nodiscard]] Usage usage() const {
    return {.count = parsed("signatures", parse_large_count),
            .rate = parsed("rate", parse_per_second),
            .lifetime_seconds = parsed("lifetime", parse_seconds),
            .signers = static_cast<double>(count("signers", 1, std::uint64_t{1} << 53U).value_or(1))};
  }

 private:
  SettingTexts texts_;
};

}  // namespace forsmith::python
