#include "oracle/terms.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/margin.hpp"
#include "support/stored_json.hpp"

namespace forsmith::oracle {

std::string SigningTerms::encode() const {
  Json json = {{"public_key", to_hex(public_key)},
               {"hedged", hedged},
               {"flaw", flaw},
               {"secret_key_hash", to_hex(secret_key_hash)}};
  if (budget) json["budget"] = *budget;
  if (required_bits) json["required_bits"] = *required_bits;
  return json.dump();
}

SigningTerms SigningTerms::decode(std::string_view text) {
  const Json json = Json::parse(text);
  SigningTerms terms{.public_key = from_hex(json.at("public_key").get<std::string>()),
                     .hedged = json.at("hedged"),
                     .flaw = json.at("flaw"),
                     .secret_key_hash = from_hex(json.at("secret_key_hash").get<std::string>())};
  if (json.contains("budget")) terms.budget = json.at("budget").get<std::uint64_t>();
  if (json.contains("required_bits")) terms.required_bits = json.at("required_bits").get<double>();
  return terms;
}

SigningTerms settle_terms(const Scheme& scheme, const SigningTerms& stored, SigningTerms wanted) {
  wanted.hedged = wanted.hedged || stored.hedged;
  const auto budget_for = [&](std::optional<double> bits, bool hedged) {
    return bits ? Margin(scheme.specification(), hedged).budget(*bits) : std::nullopt;
  };
  // A new requirement replaces a budget that the old one set, but not one that the user chose.
  if (!wanted.budget && (!wanted.required_bits || stored.budget != budget_for(stored.required_bits, stored.hedged)))
    wanted.budget = stored.budget;
  if (!wanted.required_bits) wanted.required_bits = stored.required_bits;
  if (const std::optional<std::uint64_t> allowed = budget_for(wanted.required_bits, wanted.hedged))
    wanted.budget = std::min(*allowed, wanted.budget.value_or(*allowed));
  return wanted;
}

}  // namespace forsmith::oracle
