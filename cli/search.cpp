#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/parameter_search.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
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

class SearchCommand final : public Command {
 public:
  void declare(Options& options) override {
    declare_usage(options, usage_);
    options.add("--bits BITS", request_.security.bits, parse_bits, "The security that must be left by then").required();
    options.add(
        "--n BYTES", request_.n,
        [](const std::string& text) { return static_cast<unsigned>(parse_count_between(text, 4, 32)); },
        "The hash length (default: the fewest bytes that hold the bits)");
    options.add("--max-signature-bytes N", request_.max_signature_bytes, parse_large_count, "A limit on size");
    options.add("--max-sign-hashes N", request_.max_sign_hashes, parse_large_count, "A limit on signing cost");
    options.add("--max-cached-sign-hashes N", request_.max_cached_sign_hashes, parse_large_count,
                "The same, with the hypertree stored");
    options.add("--max-verify-hashes N", request_.max_verify_hashes, parse_large_count,
                "A limit on mean verifying cost");
    options.add("--overuse BITS@N", request_.overuse, parse_overuse, "Also keep BITS after N signatures");
    options.add(
        "--top N", top_, [](const std::string& text) { return parse_count_between(text, 1, most_rows); },
        "How many sets to list (default: 10, or the whole front)");
    options.flag("--pareto", request_.pareto, "List the sets that none beats in both size and signing cost");
    options.add("--base SCHEME", request_.base, "Write the sets over this one's hash (default: slh-dsa-sha2-128s)");
  }

  Exit run(const Invocation& invocation) override {
    request_.security.signatures = usage_.signatures();
    request_.top = top_.value_or(request_.pareto ? most_rows : request_.top);
    const std::vector<FoundSet> found = search_parameters(request_);
    Json sets = Json::array();
    Table table({"scheme", "bytes", "sign hashes", "cached", "verify", "subset bits"});
    for (const auto& [set, hashes, subset_bits, overuse_bits] : found) {
      sets.push_back({{"scheme", set.name()},
                      {"n", set.n},
                      {"h", set.h},
                      {"d", set.d},
                      {"k", set.k},
                      {"a", set.a},
                      {"w", set.w},
                      {"signature_bytes", set.signature_bytes()},
                      {"sign_hashes", static_cast<std::uint64_t>(hashes.sign)},
                      {"cached_sign_hashes", static_cast<std::uint64_t>(hashes.cached_sign)},
                      {"verify_hashes", static_cast<std::uint64_t>(hashes.verify)},
                      {"subset_bits", subset_bits}});
      if (overuse_bits) sets.back()["overuse_bits"] = *overuse_bits;
      table.add({set.name(), format_count(static_cast<double>(set.signature_bytes())), format_count(hashes.sign),
                 format_count(hashes.cached_sign), format_count(hashes.verify), bits_text(subset_bits)});
    }
    invocation.print(
        {{"signatures", request_.security.signatures}, {"bits", request_.security.bits}, {"sets", sets}},
        found.empty() ? "No set meets these conditions. Loosen a limit, and note that n bytes give at most 8n bits.\n"
                      : table.text());
    return found.empty() ? Exit::no : Exit::yes;
  }

 private:
  static constexpr std::size_t most_rows = 10'000;

  SearchRequest request_;
  Usage usage_;
  std::optional<std::size_t> top_;
};

const Registration<SearchCommand> search_command({
    .name = "search",
    .summary = "Find the smallest SPHINCS+ sets that keep a security level",
    .example = "forsmith search --signatures 2^24 --bits 128 --max-sign-hashes 1e7 --overuse 112@2^32",
});

}  // namespace
}  // namespace forsmith::cli
