#include "experiments/report/keys/key.hpp"

#include <algorithm>
#include <cmath>

#include "schemes/catalogue.hpp"

namespace forsmith::report {
namespace {

KeyVerdict judge_key(const Key& key) {
  const Estimate& figures = key.figures;
  KeyVerdict verdict{.scheme = figures.scheme,
                     .bits = figures.security_bits,
                     .required_bits = figures.level,
                     .limited_by = figures.limited_by,
                     .signatures = figures.signatures,
                     .signature_cap = key.margin.signature_cap(figures.level),
                     .signer_was_tested = std::ranges::any_of(
                         key.signer_results, [](const SignerResult* result) { return result->bits.has_value(); })};
  bool is_flawed = false;
  for (const SignerResult* const result : key.signer_results) {
    is_flawed = is_flawed || !result->found.empty();
    if (result->bits && *result->bits < verdict.bits) {
      verdict.bits = *result->bits;
      verdict.limited_by = result->file;
    }
  }
  if (is_flawed) {
    verdict.outcome = KeyOutcome::flawed;
  } else if (verdict.bits >= verdict.required_bits) {
    verdict.outcome = KeyOutcome::holds;
  }
  return verdict;
}

}  // namespace

Key::Key(const std::string& spec, const ReportOptions& options)
    : scheme(make_scheme(spec)),
      name(shortest_spec(*scheme)),
      margin(*scheme, SignerTraits{.prehash = options.prehash}),
      figures(estimate(*scheme, options.usage, options.required_bits, SignerTraits{.prehash = options.prehash})) {
  for (const SignerResult& result : options.signer_results) {
    if (result.scheme == figures.scheme) signer_results.push_back(&result);
  }
  verdict = judge_key(*this);
}

std::vector<Key> keys_of(const ReportOptions& options) {
  std::vector<Key> keys;
  keys.reserve(options.schemes.size());
  for (const std::string& spec : options.schemes) keys.emplace_back(spec, options);
  return keys;
}

}  // namespace forsmith::report
