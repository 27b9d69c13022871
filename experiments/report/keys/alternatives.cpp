#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"
#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

/// What an alternative may cost, each as a multiple of the key's own, and how many times the planned use it must bear.
struct Allowance {
  double size = SearchRequest::unlimited;
  double signing = 1;
  double verifying = 1;
  double use = 1;
};

std::optional<FoundSet> smallest_within(const Key& key, const Allowance& allowance) try {
  const Estimate& figures = key.figures;
  // No choice of parameters mends a pre-hash that is too short.
  const std::optional<Prehash>& prehash = figures.signer.prehash;
  if (!figures.hashes || (prehash && prehash->collision_bits() < figures.level)) return std::nullopt;
  SearchRequest request{.security = {figures.level, allowance.use * figures.signatures},
                        .base = set_name_of(figures.scheme),
                        .max_signature_bytes = allowance.size * static_cast<double>(figures.sizes.signature),
                        .max_sign_hashes = allowance.signing * figures.hashes->sign,
                        .max_verify_hashes = allowance.verifying * figures.hashes->verify,
                        .top = 1,
                        .compact = parameter_of(*key.scheme, "sum") || parameter_of(*key.scheme, "z")};
  if (const auto n = parameter_of(*key.scheme, "n"); n && figures.level <= 8 * *n) request.n = n;
  const std::vector<FoundSet> found = search_parameters(request);
  return found.empty() ? std::nullopt : std::optional(found.front());
} catch (const InputError&) {
  // The search does not range over this scheme, or cannot reach this level with its hash.
  return std::nullopt;
}

/// Sorts the ways in which another set differs from a key's.
class Comparison {
 public:
  /// Differences of under 2% are left out.
  void add(std::string_view what, double own, double other, bool more_is_better = false) {
    const double ratio = std::max(other / own, own / other);
    if (!(ratio >= 1.02) || std::isinf(ratio)) return;
    const std::string times = ratio < 1000 ? fmt::format("{:.3g}", ratio) : fmt::format("2^{:.1f}", std::log2(ratio));
    ((other > own) == more_is_better ? gains_ : losses_)
        .push_back(fmt::format("{} {} times {}", what, times, other > own ? "larger" : "smaller"));
  }
  void gain(std::string text) { gains_.push_back(std::move(text)); }
  void lose(std::string text) { losses_.push_back(std::move(text)); }

  [[nodiscard]] std::string gains() const { return gains_.empty() ? "nothing" : join(gains_, "; "); }
  [[nodiscard]] std::string losses() const { return losses_.empty() ? "nothing" : join(losses_, "; "); }

 private:
  std::vector<std::string> gains_;
  std::vector<std::string> losses_;
};

Comparison compare_keys(const Key& own, const Key& other) {
  Comparison comparison;
  if (own.figures.security_bits < own.figures.level) comparison.gain(fmt::format("keeps {} bits", own.figures.level));
  comparison.add("signature", static_cast<double>(own.figures.sizes.signature),
                 static_cast<double>(other.figures.sizes.signature));
  comparison.add("signing cost", own.figures.hashes.value().sign, other.figures.hashes.value().sign);
  comparison.add("verifying cost", own.figures.hashes.value().verify, other.figures.hashes.value().verify);
  comparison.add("cap", own.verdict.signature_cap, other.verdict.signature_cap, true);
  if (const SetStatus status = own.figures.claim.status; status > other.figures.claim.status)
    comparison.lose(fmt::format("being a published set ({})", set_status_name(status)));
  return comparison;
}

}  // namespace

std::optional<FoundSet> better_set(const Key& key) {
  if (key.figures.security_bits >= key.figures.level) return smallest_within(key, {.size = 1 - 1e-9});
  for (const double times : {1.0, 2.0, 16.0, 1024.0}) {
    if (auto found = smallest_within(key, {.signing = times, .verifying = times})) return found;
  }
  return std::nullopt;
}

Section alternatives_section(std::span<const Key> keys) {
  Section section = prose_section("alternatives");
  Table table{"alternatives",
              prose("alternatives-table"),
              {"in place of", "aim", "scheme", {"bytes", Basis::computed}, "gains", "gives up"}};
  for (const Key& key : keys) {
    const std::vector<std::pair<const char*, std::optional<FoundSet>>> found = {
        {"the nearest better set", better_set(key)},
        {"a smaller signature", smallest_within(key, {.size = 1 - 1e-9, .signing = 16, .verifying = 16})},
        {"quicker signing", smallest_within(key, {.signing = 0.25, .verifying = 16})},
        {"quicker verifying", smallest_within(key, {.signing = 16, .verifying = 0.5})},
        {"256 times the planned use", smallest_within(key, {.signing = 2, .verifying = 2, .use = 256})}};
    const ReportOptions same_use{.usage = {.count = key.figures.signatures},
                                 .required_bits = key.figures.level,
                                 .prehash = key.figures.signer.prehash};
    std::vector<std::string> listed = {key.figures.scheme};
    for (const auto& [aim, set] : found) {
      if (!set || std::ranges::count(listed, set->set.name()) > 0) continue;
      const Key other(listed.emplace_back(set->set.name()), same_use);
      const Comparison comparison = compare_keys(key, other);
      table.rows.push_back({key.name, aim, other.name, count_cell(static_cast<double>(other.figures.sizes.signature)),
                            comparison.gains(), comparison.losses()});
    }
    if (listed.size() == 1) table.rows.push_back({key.name, "", "none found", "", "", ""});
  }
  section.tables = {table};
  return section;
}

}  // namespace forsmith::report
