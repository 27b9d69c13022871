// A program as it would have been written for release 1.0. It must go on building and passing unchanged.

#include <fstream>
#include <iostream>
#include <stdexcept>

#include "attack/audit/audit.hpp"
#include "attack/campaign/forge.hpp"
#include "attack/few_time/attacks.hpp"
#include "attack/margin/estimate.hpp"
#include "experiments/laboratory.hpp"
#include "experiments/parameter_search.hpp"
#include "mitigations/catalogue.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/support/bytes.hpp"

namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

}  // namespace

int main() try {
  using namespace forsmith;
  const auto scheme = make_scheme("slh-dsa-shake-128f:h=6");
  const KeyPair keys = scheme->generate_random();
  const Bytes message = to_bytes("release 1.0");
  const Bytes signature = scheme->signer(keys.secret_key)->sign(message);
  require(scheme->verify(keys.public_key, message, signature), "sign");

  require(estimate(*make_scheme("slh-dsa-sha2-128s"), {.count = 0x1p64}).security_bits == 128, "estimate");
  const auto patched = make_any_scheme("slh-dsa-shake-128f:mitigation=pk-index");
  require(splice_attack.prospect(*patched) == Prospect::futile, "patch");
  const AttackPlan plan = find_attack("grind").model(*scheme, {})->forecast(1);
  require(plan.queries > 0, "cost model");

  require(search_parameters({.security = {.bits = 128, .signatures = 0x1p20}, .top = 1}).size() == 1, "search");
  for (const auto& [set, hashes, subset_bits, overuse_bits] : search_parameters({.security = {32, 1}, .top = 1})) {
    auto [keygen, sign, cached_sign, verify] = hashes;
    const auto [h, k, a] = ForsShape{set.h, set.k, set.a};
    require(keygen + cached_sign <= sign && verify > 0 && !overuse_bits, "bindings");
    require(subset_bits == subset_bits_after({h, k, a}, 1), "bindings");
  }

  std::ofstream("capture.csv") << "message,signature\n" << to_hex(message) << ',' << to_hex(signature) << '\n';
  const Audit audited = audit(*scheme, keys.public_key, {.capture = "capture.csv"});
  require(audited.signatures == 1 && audited.invalid == 0, "audit");

  const TrialResult trial = Laboratory().run(Trial{.scheme = scheme->name(), .attack = "grind"});
  require(trial.forgeries.size() == 1, "laboratory");
  const CampaignResult result = Forge({.scheme = scheme->name(), .targets = {message}, .folder = "released"}).run();
  require(scheme->verify(result.public_key, message, result.forgeries.at(0).signature), "forge");
} catch (const std::exception& error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
