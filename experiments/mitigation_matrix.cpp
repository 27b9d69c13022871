#include "experiments/mitigation_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/cost/splice.hpp"
#include "analysis/margin.hpp"
#include "attack/campaign/prediction.hpp"
#include "attack/grind/grind.hpp"
#include "attack/repeat/repeat.hpp"
#include "attack/splice/splice.hpp"
#include "mitigations/mitigation.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
#include "support/parallel.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

using sphincs_plus::Mitigation;

sphincs_plus::Parameters control_set(const std::string& spec) {
  const std::string name = make_scheme(spec)->name();
  std::optional<sphincs_plus::Parameters> set = sphincs_plus::parse_parameters(SchemeSpec(name));
  if (!set) throw InputError(fmt::format("the mitigations patch SLH-DSA and SPHINCS+, not {}", name));
  set->mitigation = Mitigation::none;
  return *set;
}

std::string patched_name(sphincs_plus::Parameters set, Mitigation mitigation) {
  set.mitigation = mitigation;
  return set.name();
}

/// The cheapest to sign with, of those with a larger a and up to twice the trees that keep the bits.
std::string larger_fors_name(sphincs_plus::Parameters set, double signatures, double bits) {
  const unsigned least_k = std::min(set.k + 1, 128U);
  const unsigned most_k = std::min(2 * set.k, 128U);
  while (++set.a <= tallest_tree) {
    for (set.k = least_k; set.k <= most_k; ++set.k) {
      if (subset_bits_after({set.h, set.k, set.a}, signatures) >= bits) return set.name();
    }
  }
  throw InputError(fmt::format("no k and a keep {} bits after {} signatures", bits, format_count(signatures)));
}

std::string effort_text(const LabResult& result) {
  std::string effort = fmt::format("{} queries", format_count(static_cast<double>(result.queries)));
  if (result.offline_trials > 0)
    effort += fmt::format(", {} tries", format_count(static_cast<double>(result.offline_trials)));
  if (result.rejected > 0)
    effort += fmt::format(", {} candidates rejected", format_count(static_cast<double>(result.rejected)));
  return fmt::format("{} ({})", result.attack, effort);
}

}  // namespace

MitigationMatrix::MitigationMatrix(MatrixOptions options) : options_(std::move(options)) {
  const sphincs_plus::Parameters set = control_set(options_.scheme);
  const double queries = splice_queries_quantile({set.h, set.k, set.a}, options_.targets, 1 - 1e-5);
  const auto patched = make_scheme(patched_name(set, Mitigation::extra_tree));
  // Four campaigns make that many queries at a patch's price.
  const double seconds = 4 * queries * few_time_shape(*patched).prefix_cost *
                         measure_try_seconds(*patched, splice_attack) / thread_count();
  if (queries >= static_cast<double>(most_numbers) || (seconds > longest_unasked_seconds && !options_.max_seconds)) {
    throw InputError(fmt::format("the matrix on {} would take about {} here; lower h and a, as in h=4,k=22,a=3",
                                 set.name(), format_seconds(seconds)));
  }
  options_.max_seconds = options_.max_seconds.value_or(std::max(300.0, 10 * seconds));
  equal_queries_ = static_cast<std::uint64_t>(queries);
  bits_ = options_.bits.value_or(std::floor(0.75 * std::min(8 * set.n, set.k * set.a)));
  defences_ = {{"none", set.name()},
               {"pk-index", patched_name(set, Mitigation::pk_index)},
               {"extra-tree", patched->name()},
               {"budget", set.name(), Margin(*make_scheme(set.name())).budget(bits_)},
               {"larger-fors", larger_fors_name(set, queries, bits_)}};
}

LabCampaign MitigationMatrix::trial(const Defence& defence, std::string_view attack) const {
  LabCampaign trial{defence.scheme, std::string(attack), options_.targets, options_.seed, std::nullopt, defence.budget};
  trial.limits.max_seconds = options_.max_seconds;
  const AttackKind& kind = find_attack(attack);
  const bool is_futile = kind.prospect(*make_scheme(defence.scheme)) == Applicability::futile;
  if (&kind == &splice_attack || &kind == &grind_attack) {
    trial.limits.max_queries = trial.limits.least_queries = equal_queries_;
  } else if (is_futile && &kind == &repeat_attack) {
    // Far more than break a patch. Unlimited, it might search for hours, only to have its candidates rejected.
    trial.limits.max_queries = std::min<std::uint64_t>(equal_queries_, 256);
    trial.limits.max_trials = 1U << 25U;
  } else if (is_futile) {
    trial.limits.max_queries = equal_queries_;
  }
  return trial;
}

std::vector<std::string> MitigationMatrix::verdict(const std::vector<MatrixRow>& rows) const {
  std::vector<std::string> sentences;
  for (const Defence& defence : defences_) {
    std::vector<std::string> forged;
    std::vector<std::string> resisted;
    for (const MatrixRow& row : rows) {
      if (row.defence.mitigation == defence.mitigation)
        (row.result.forgeries.empty() ? resisted : forged).push_back(effort_text(row.result));
    }
    std::string subject = fmt::format("The {} patch", defence.mitigation);
    if (defence.mitigation == "none") subject = "The unpatched control";
    if (defence.mitigation == "budget")
      subject = fmt::format("A budget of {} signatures, for {} bits,", defence.budget.value_or(0), bits_);
    if (defence.mitigation == "larger-fors")
      subject = fmt::format("A larger FORS, for {} bits after {} signatures,", bits_, equal_queries_);
    sentences.push_back(fmt::format("{} {}.{}", subject,
                                    forged.empty() ? "held" : "is broken: it fell to " + join(forged, " and "),
                                    resisted.empty() ? "" : fmt::format(" It resisted {}.", join(resisted, ", "))));
  }
  return sentences;
}

}  // namespace forsmith
