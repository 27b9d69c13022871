#include "attack/capture/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <any>
#include <map>
#include <string>
#include <utility>

#include "analysis/models/grind.hpp"
#include "analysis/patched/models.hpp"
#include "attack/capture/captured_signatures.hpp"
#include "attack/registry.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// log2 of the tries of each attack that the audit prices, and that needs no oracle.
std::map<std::string, double> prices_on_capture(const Scheme& scheme, const Audit& audit) {
  std::map<std::string, double> prices;
  if (find_attack(grind_facts.name).prospect(scheme) == Applicability::forges) {
    prices.emplace(grind_facts.name, audit.subset_bits);
  }
  if (audit.wots_reuse_bits) prices.emplace(wots_reuse_facts.name, *audit.wots_reuse_bits);
  for (const Finding& finding : audit.findings) {
    for (const AttackKind* const kind : attack_kinds()) {
      if (kind->name != finding.attack || !kind->takes_captures ||
          kind->prospect(scheme) == Applicability::inapplicable)
        continue;
      double& bits = prices.try_emplace(finding.attack, finding.bits).first->second;
      bits = std::min(bits, finding.bits);
    }
  }
  return prices;
}

void require_no_need_of_oracle(const AttackKind& kind, const Scheme& scheme) {
  if (kind.takes_captures) return;
  std::vector<std::string> others;
  for (const AttackKind* const other : attack_kinds()) {
    if (other->takes_captures && other->prospect(scheme) != Applicability::inapplicable)
      others.emplace_back(other->name);
  }
  throw InputError(fmt::format("the attack '{}' chooses what is signed, so it cannot work from a capture; try {}",
                               kind.name, join(others, " or ")));
}

}  // namespace

Capture::Capture(const Scheme& scheme, ByteView public_key, IssuedFiles files, const IssuedListener& listener) {
  Auditor auditor(scheme, public_key);
  auto signatures = std::make_shared<CapturedSignatures>(scheme, public_key);
  files.include_invalid = true;
  files.verify = [&](IssuedSignature& issued) {
    Auditor::Examined examined = auditor.examine(issued);
    issued.examined = std::move(examined.add);
    return examined.is_valid;
  };
  const IssuedTotals totals = read_issued(scheme, public_key, files, listener, [&](const IssuedSignature& issued) {
    return [&signatures, issued] {
      std::any_cast<std::function<void()>>(issued.examined)();
      signatures->add(issued);
    };
  });
  if (totals.valid == 0) {
    throw InputError(fmt::format("no signature in the capture verifies as {} under this public key", scheme.name()));
  }
  auditor.add_unreadable(totals.valid + totals.invalid - std::min(signatures->size(), totals.valid + totals.invalid));
  audit_ = auditor.report();
  signatures_ = std::move(signatures);
}

ForgeRequest Capture::as_source_of(ForgeRequest request) const {
  if (!request.has_built_in_signer() || request.flaw) {
    throw InputError("a capture takes the place of a signer, so it cannot go with `oracles`, a `signer` or a `flaw`");
  }
  const Scheme& scheme = signatures_->scheme();
  const std::map<std::string, double> prices = prices_on_capture(scheme, audit_);
  if (!request.attack && prices.empty())
    throw InputError(fmt::format("no attack on {} works from a capture", scheme.name()));
  if (!request.attack) {
    request.attack = std::ranges::min_element(prices, {}, [](const auto& price) { return price.second; })->first;
  }
  const AttackKind& kind = find_attack(*request.attack, scheme);
  require_no_need_of_oracle(kind, scheme);

  request.scheme = scheme.name();
  request.sources = {capture_source(signatures_)};
  request.capture = {signatures_->size(), signatures_->fingerprint()};
  if (const auto price = prices.find(std::string(kind.name)); price != prices.end())
    request.capture->bits = price->second;
  return request;
}

}  // namespace forsmith
