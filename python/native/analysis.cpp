#include "analysis/estimate_json.hpp"
#include "analysis/search/json.hpp"
#include "forsmith/estimate.hpp"
#include "forsmith/search.hpp"
#include "python/native/binding.hpp"
#include "python/native/long_call.hpp"
#include "python/native/settings.hpp"
#include "support/parallel.hpp"
#include "support/work_watch.hpp"

namespace forsmith::python {
namespace {

SignerTraits signer_traits(const Settings& settings) {
  return {.may_hedge = !settings.flag("deterministic"),
          .prehash = settings.parsed("prehash", Prehash::parse),
          .flaw = settings.parsed("flaw", parse_flaw)};
}

std::string estimate_as_json(const std::string& spec, const SettingTexts& texts) {
  const Settings settings(texts);
  const Usage usage = settings.usage();
  const std::optional<double> required = settings.parsed("require", parse_bits);
  const SignerTraits signer = signer_traits(settings);
  return long_call(
      [&] { return json_text(to_json_object(estimate(*make_scheme(spec), usage, required, signer), required)); });
}

std::vector<double> bits_at(const std::string& spec, const std::vector<double>& counts, const SettingTexts& texts) {
  const SignerTraits signer = signer_traits(Settings(texts));
  return long_call([&] {
    const Margin margin(*make_scheme(spec), signer);
    std::vector<double> bits(counts.size());
    parallel_for(counts.size(), [&](std::size_t i) {
      WorkWatch::check();
      bits[i] = margin.security_bits(Usage{.count = counts[i]}.signatures());
    });
    return bits;
  });
}

std::string search_as_json(const SettingTexts& texts, const std::vector<std::pair<std::string, std::string>>& overuse,
                           const SettingTexts& limits) {
  const Settings settings(texts);
  SearchRequest request{
      .security = {parse_bits(settings.text("bits").value_or("")), settings.usage().signatures()},
      .n = settings.parsed(
          "n", [](std::string_view text) { return static_cast<unsigned>(parse_count_between(text, 4, 32)); }),
      .pareto = settings.flag("pareto"),
      .compact = settings.flag("compact")};
  for (const auto& [name, limit] : limits) request.limits[name] = parse_number(limit);
  request.base = settings.text("base").value_or(request.base);
  request.top = settings.count("top", 1, 100'000).value_or(request.top);
  for (const auto& [bits, signatures] : overuse) {
    const Requirement condition{parse_bits(bits), Usage{.count = parse_large_count(signatures)}.signatures()};
    if (request.overuse)
      request.more_overuse.push_back(condition);
    else
      request.overuse = condition;
  }
  return long_call([&] { return json_text(search_json(request, search_parameters(request))); });
}

}  // namespace

void bind_analysis(nb::module_& module) {
  module.def("estimate", estimate_as_json);
  module.def("bits", bits_at);
  module.def("search", search_as_json);
}

}  // namespace forsmith::python
