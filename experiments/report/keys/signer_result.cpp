#include "experiments/report/keys/signer_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "schemes/catalogue.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

constexpr int deepest_signer_result = 32;

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

nlohmann::json parse_shallow(const std::string& text) {
  return nlohmann::json::parse(text, [](int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
    if (depth > deepest_signer_result) throw InputError(fmt::format("it nests deeper than {}", deepest_signer_result));
    return true;
  });
}

}  // namespace

SignerResult read_signer_result(const std::filesystem::path& path) {
  const std::string text = read_text_file(path, SignerResult::most_bytes);
  try {
    const nlohmann::json json = parse_shallow(text);
    SignerResult result{.file = path.filename(),
                        .scheme = make_scheme(json.at("scheme").get<std::string>())->name(),
                        .signatures = json.at("signatures").get<double>()};
    if (!json.at("security_bits").is_null()) result.bits = json.at("security_bits").get<double>();
    for (const nlohmann::json& finding : json.at("findings")) add_once(result.found, finding.at("kind"));
    for (const nlohmann::json& gap : json.at("not_tested")) add_once(result.not_tested, gap.at("kind"));
    return result;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} is not the JSON of an audit or a check by this version: {}", quoted_path(path),
                                 printable(error.what(), 200)));
  }
}

}  // namespace forsmith::report
