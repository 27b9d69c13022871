#include "schemes/scheme_json.hpp"

#include <nlohmann/json.hpp>

namespace forsmith {

nlohmann::ordered_json scheme_json(const Scheme& scheme) {
  nlohmann::ordered_json result = {{"scheme", scheme.name()}};
  for (const auto& [key, value] : scheme.parameters()) result[key] = value;
  const Sizes sizes = scheme.sizes();
  result["seed_bytes"] = sizes.seed;
  result["secret_key_bytes"] = sizes.secret_key;
  result["public_key_bytes"] = sizes.public_key;
  result["signature_bytes"] = sizes.signature;
  result["can_hedge"] = scheme.can_hedge();
  result["backends"] = nlohmann::ordered_json::array();
  for (const Backend backend : scheme.backends()) result["backends"].push_back(backend_name(backend));
  if (!scheme.warning().empty()) result["warning"] = scheme.warning();
  return result;
}

}  // namespace forsmith
