#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/parameter_search.hpp"
#include "analysis/search/json.hpp"
#include "analysis/search/set_cost.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/report_table.hpp"
#include "cli/frame/usage_options.hpp"
#include "experiments/report/render.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

Requirement parse_overuse(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '@');
  if (parts.size() != 2)
    throw InputError(fmt::format("'{}' is not BITS@SIGNATURES, such as 112@2^32", printable(text)));
  return {parse_bits(parts[0]), Usage{.count = parse_large_count(parts[1])}.signatures()};
}

std::array<std::string, 2> parse_front(const std::string& text) {
  const std::vector<std::string_view> names = split(text, ',');
  if (names.size() != 2)
    throw InputError(fmt::format("'{}' is not two costs, such as signature-bytes,verify-calls", printable(text)));
  return {std::string(find_set_cost(names[0]).name), std::string(find_set_cost(names[1]).name)};
}

std::string limit_help(const SetCost& cost) {
  if (cost.operation == nullptr) return "A limit on size";
  if (cost.counts_calls) return "The same in compressions or permutations";
  if (cost.operation == &HashCounts::keygen) return "A limit on the hashes to make a key";
  if (cost.operation == &HashCounts::sign) return "A limit on the mean hashes to sign";
  if (cost.operation == &HashCounts::sign_p999) return "A limit on the 99.9th percentile of the hashes to sign";
  if (cost.operation == &HashCounts::cached_sign)
    return "A limit on the mean hashes to sign, with the hypertree stored";
  return cost.operation == &HashCounts::verify ? "A limit on the mean hashes to verify"
                                               : "A limit on the most hashes to verify";
}

class SearchCommand final : public Command {
 public:
  void declare(Options& options) override {
    declare_usage(options, usage_);
    options.add("--bits BITS", request_.security.bits, parse_bits, "The security that must be left by then").required();
    options.repeated("--overuse BITS@N", overuse_, "Also keep BITS after N signatures; may be given several times");
    options.add(
        "--n BYTES", request_.n,
        [](const std::string& text) { return static_cast<unsigned>(parse_count_between(text, 4, 32)); },
        "The hash length (default: the fewest bytes that hold the bits)");
    options.add("--base SCHEME", request_.base, "Write the sets over this one's hash (default: slh-dsa-sha2-128s)");
    options.flag("--compact", request_.compact, "Also range over WOTS+C and FORS+C, the keys sum and z");
    declare_limits(options);
    options.add(
        "--top N", top_, [](const std::string& text) { return parse_count_between(text, 1, most_rows); },
        "How many sets to list (default: 10, or the whole front)");
    options.flag("--pareto", request_.pareto, "List the sets that none beats in both size and signing cost");
    options.add("--front COST,COST", front_, parse_front,
                "The same for any two costs, named as in the limits: sign-calls");
    options.flag("--all-costs", all_costs_, "Show every cost, not only the usual ones and those that are asked about");
    options.add("--format FORMAT", format_, report::parse_table_format, "Write the table as csv, markdown or latex")
        .suggests({"csv", "markdown", "latex"});
  }

  Exit run(const Invocation& invocation) override {
    if (format_ && invocation.json) throw InputError("give --format or --json, not both");
    complete_request();
    const std::vector<FoundSet> found = search_parameters(request_);
    invocation.print(search_json(request_, found),
                     format_ ? report::render_table(table_of(found), *format_) : text_of(found));
    if (!top_ && found.size() == most_rows)
      print_note("The front may go on past these sets. Add a limit to narrow it.");
    return found.empty() ? Exit::no : Exit::yes;
  }

 private:
  static constexpr std::size_t most_rows = 10'000;
  static constexpr std::size_t most_conditions = 16;

  /// Each limit in calls follows the same limit in hashes.
  void declare_limits(Options& options) {
    for (const SetCost& first : set_costs()) {
      for (const SetCost& cost : set_costs()) {
        if (first.counts_calls || cost.operation != first.operation) continue;
        double& limit = request_.limits[std::string(cost.name)] = SearchRequest::unlimited;
        options.add(fmt::format("--max-{} N", cost.name), limit, parse_large_count, limit_help(cost));
      }
    }
  }

  void complete_request() {
    request_.security.signatures = usage_.signatures();
    if (overuse_.size() > most_conditions)
      throw InputError(fmt::format("--overuse may be given at most {} times", most_conditions));
    for (const std::string& text : overuse_) {
      try {
        const Requirement condition = parse_overuse(text);
        (request_.overuse ? request_.more_overuse.emplace_back() : request_.overuse.emplace()) = condition;
      } catch (const InputError& error) {
        throw InputError(fmt::format("--overuse: {}", error.what()));
      }
    }
    request_.pareto = request_.pareto || front_;
    request_.front = front_.value_or(request_.front);
    request_.top = top_.value_or(request_.pareto ? most_rows : request_.top);
  }

  /// The usual costs under their short titles, then any others that the request names.
  [[nodiscard]] std::vector<std::pair<SetCost, std::string>> shown_costs() const {
    std::vector<std::pair<SetCost, std::string>> shown = {{find_set_cost("signature-bytes"), "bytes"},
                                                          {find_set_cost("sign-hashes"), "sign hashes"},
                                                          {find_set_cost("cached-sign-hashes"), "cached"},
                                                          {find_set_cost("verify-hashes"), "verify"}};
    for (const SetCost& cost : set_costs()) {
      const bool is_named = std::isfinite(request_.limits.at(std::string(cost.name))) ||
                            std::ranges::count(request_.front, cost.name) > 0;
      const bool is_shown =
          std::ranges::any_of(shown, [&](const auto& other) { return other.first.name == cost.name; });
      if ((all_costs_ || is_named) && !is_shown) shown.emplace_back(cost, cost.name_with(' '));
    }
    return shown;
  }

  [[nodiscard]] report::Table table_of(const std::vector<FoundSet>& found) const {
    const auto costs = shown_costs();
    report::Table table{"sets", "", {"scheme"}};
    for (const auto& [cost, title] : costs) table.columns.emplace_back(title, report::Basis::none);
    table.columns.insert(table.columns.end(), {"subset bits", "security"});
    for (const Requirement& condition : request_.overuse_conditions())
      table.columns.emplace_back(fmt::format("after 2^{:.4g}", std::log2(condition.signatures)), report::Basis::none);
    for (const FoundSet& one : found) {
      std::vector<report::Cell>& row = table.rows.emplace_back(1, one.set.name());
      for (const auto& [cost, title] : costs) row.push_back(report::count_cell(one.whole_cost(cost)));
      for (const double bits : {one.subset_bits, one.security_bits}) row.emplace_back(bits_text(bits), bits);
      for (const double bits : one.overuse_security_bits) row.emplace_back(bits_text(bits), bits);
    }
    return table;
  }

  [[nodiscard]] std::string text_of(const std::vector<FoundSet>& found) const {
    if (found.empty()) {
      return "No set meets these conditions. Loosen a limit, and note that n bytes give at most 8n bits, and some "
             "hashes fewer.\n";
    }
    const bool shows_calls =
        std::ranges::any_of(shown_costs(), [](const auto& shown) { return shown.first.counts_calls; });
    return aligned_text(table_of(found)) +
           (shows_calls ? fmt::format("Calls are {}.\n", found.front().calls.unit) : "");
  }

  SearchRequest request_;
  Usage usage_;
  std::vector<std::string> overuse_;
  std::optional<std::size_t> top_;
  std::optional<std::array<std::string, 2>> front_;
  bool all_costs_ = false;
  std::optional<report::TableFormat> format_;
};

const Registration<SearchCommand> search_command({
    .name = "search",
    .summary = "Find the smallest SPHINCS+ sets that keep a security level",
    .example = "forsmith search --signatures 2^24 --bits 128 --max-sign-hashes 1e7 --overuse 112@2^32",
});

}  // namespace
}  // namespace forsmith::cli
