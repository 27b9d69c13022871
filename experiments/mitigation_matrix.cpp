#include "experiments/mitigation_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/cost/splice.hpp"
#include "analysis/flaws/flawed.hpp"
#include "analysis/margin.hpp"
#include "attack/campaign/prediction.hpp"
#include "attack/registry.hpp"
#include "attack/splice/splice.hpp"
#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr unsigned most_fors_trees = 128;

/// The control is the scheme without its patch. The defences answer the paper's attack, so that must apply.
std::unique_ptr<Scheme> matrix_control(const std::string& spec) {
  auto control = make_scheme(spec_with(spec, {{"mitigation", ""}}));
  if (splice_attack.prospect(*control) != Applicability::forges)
    throw InputError(fmt::format("the mitigations patch SLH-DSA and SPHINCS+, not {}", control->name()));
  return control;
}

/// The set with the lowest a, and then the lowest k, that keeps the bits. Both exceed the control's where they can,
/// and k at most doubles.
std::string larger_fors_name(const Scheme& control, double signatures, double bits) {
  const FewTimeShape shape = few_time_shape(control);
  for (unsigned a = shape.a + 1; a <= tallest_tree; ++a) {
    for (unsigned k = std::min(shape.k + 1, most_fors_trees); k <= std::min(2 * shape.k, most_fors_trees); ++k) {
      std::string spec = spec_with(control.name(), {{"k", std::to_string(k)}, {"a", std::to_string(a)}});
      if (Margin(*make_scheme(spec)).subset_bits(signatures) >= bits) return spec;
    }
  }
  throw InputError(fmt::format("no k and a keep {} bits after {} signatures", bits, format_count(signatures)));
}

/// The larger FORS, with one tree's worth of zero bits in its digest, and as few trees as then keep the bits.
std::string compact_fors_name(const Scheme& larger, double signatures, double bits) {
  // Each zero bit doubles the signer's search.
  constexpr unsigned most_zero_bits = 16;
  const FewTimeShape shape = few_time_shape(larger);
  const unsigned z = std::max(parameter_of(larger, "z").value_or(0), std::min(shape.a, most_zero_bits));
  std::string spec;
  for (unsigned k = 1; k <= shape.k; ++k) {
    spec = spec_with(larger.name(), {{"k", std::to_string(k)}, {"z", std::to_string(z)}});
    if (Margin(*make_scheme(spec)).subset_bits(signatures) >= bits) break;
  }
  return spec;
}

std::string effort_text(const LabResult& result) {
  std::string effort = fmt::format("{} queries", format_count(static_cast<double>(result.queries)));
  if (result.offline_trials > 0)
    effort += fmt::format(", {} tries", format_count(static_cast<double>(result.offline_trials)));
  if (result.rejected > 0)
    effort += fmt::format(", {} candidates rejected", format_count(static_cast<double>(result.rejected)));
  return fmt::format("{} ({})", result.attack, effort);
}

/// `efforts` lists the attacks under each outcome.
std::string defence_sentence(const std::string& subject, std::map<std::string_view, std::vector<std::string>> efforts) {
  const bool is_whole = efforts["untested"].empty() && !efforts["resisted"].empty();
  std::string text = subject + (is_whole ? " was not broken here." : " is untested.");
  if (!efforts["forged"].empty())
    text = fmt::format("{} is broken: it fell to {}.", subject, join(efforts["forged"], " and "));
  if (!efforts["resisted"].empty()) text += fmt::format(" It resisted {}.", join(efforts["resisted"], ", "));
  if (!efforts["untested"].empty()) text += fmt::format(" Time ran out for {}.", join(efforts["untested"], ", "));
  return text;
}

}  // namespace

std::string_view matrix_outcome(bool has_forged, std::string_view reason) {
  if (has_forged) return "forged";
  const auto says = [&](std::string_view words) { return reason.find(words) != std::string_view::npos; };
  // Stored records name the limit by its option, and the library by its setting.
  const bool ran_out_of_time = says("max-time") || says("max_seconds");
  // A search that was left out shows resistance only if it was hopeless.
  const bool was_cut_short = (says("the search would take") || says("would not fit")) && !says("years");
  return ran_out_of_time || was_cut_short ? "untested" : "resisted";
}

MitigationMatrix::MitigationMatrix(MatrixOptions options) : options_(std::move(options)) {
  const auto control = matrix_control(options_.scheme);
  const FewTimeShape shape = few_time_shape(*control);
  const double queries = splice_queries_quantile(shape, options_.targets, 1 - 1e-5);
  if (queries >= static_cast<double>(most_numbers)) {
    throw InputError(fmt::format("the matrix on {} would take {} queries a campaign; lower h and a, as in h=4,k=22,a=3",
                                 control->name(), format_count(queries)));
  }
  equal_queries_ = static_cast<std::uint64_t>(queries);
  bits_ = options_.bits.value_or(std::floor(0.75 * std::min<double>(Margin(*control).level(), shape.k * shape.a)));
  defences_ = {{"none", control->name()}};
  for (const char* const patch : {"pk-index", "extra-tree"})
    defences_.push_back({patch, spec_with(control->name(), {{"mitigation", patch}})});
  limit_time();
  add_sized_defences(*control);
  add_flawed_signers(*control);
}

void MitigationMatrix::limit_time() {
  const auto patched = make_scheme(defences_.back().scheme);
  const FewTimeShape shape = few_time_shape(*patched);
  const double try_seconds = measure_try_seconds(*patched, splice_attack) / thread_count();
  // Four campaigns each make `equal_queries_` queries to a patched signer, whose queries cost the most.
  const double seconds = 4 * static_cast<double>(equal_queries_) * shape.prefix_cost * try_seconds;
  const double signature_seconds = shape.signature_cost * try_seconds;
  if (!options_.max_seconds && seconds + signature_seconds > longest_unasked_seconds) {
    throw InputError(fmt::format("the matrix on {} would take about {} here; lower h and a, as in h=4,k=22,a=3",
                                 defences_.front().scheme, format_seconds(seconds + signature_seconds)));
  }
  // Below a second the estimate is too rough to refuse on, and the campaigns' own clocks will do.
  if (options_.max_seconds && signature_seconds > std::max(1.0, *options_.max_seconds)) {
    throw InputError(fmt::format("one signature of {} takes about {} here, and `max_seconds` is {}; lower h/d and a",
                                 defences_.front().scheme, format_seconds(signature_seconds),
                                 format_seconds(*options_.max_seconds)));
  }
  options_.max_seconds = options_.max_seconds.value_or(std::max(300.0, 10 * (seconds + signature_seconds)));
}

void MitigationMatrix::add_sized_defences(const Scheme& control) {
  if (const std::optional<std::uint64_t> budget = Margin(control).budget(bits_))
    defences_.push_back({"budget", control.name(), budget});
  const auto signatures = static_cast<double>(equal_queries_);
  const auto larger = make_scheme(larger_fors_name(control, signatures, bits_));
  defences_.push_back({"larger-fors", larger->name()});
  defences_.push_back({"fors+c", compact_fors_name(*larger, signatures, bits_)});
}

void MitigationMatrix::add_flawed_signers(const Scheme& control) {
  // The control's own budget is a few signatures, which would stop any attack and show nothing. At this height a sound
  // signer has thousands, and each attack still takes about a second.
  const auto tall = make_scheme(spec_with(control.name(), {{"h", "16"}, {"d", "8"}}));
  const Margin margin(*tall);
  const std::optional<std::uint64_t> budget = margin.security_bits(1) >= bits_ ? margin.budget(bits_) : std::nullopt;
  const auto add = [&](const char* name, std::optional<std::uint64_t> limit, FaultDefence check) {
    for (const FlawKind kind : {FlawKind::shared_fors, FlawKind::public_r, FlawKind::faults})
      flawed_signers_.push_back({name, tall->name(), limit, Flaw{.kind = kind, .defence = check}});
  };
  add("none", std::nullopt, FaultDefence::none);
  if (budget) add("budget", budget, FaultDefence::none);
  add("verify", std::nullopt, FaultDefence::verify);
  add("sign-twice", std::nullopt, FaultDefence::sign_twice);
}

std::vector<MatrixCell> MitigationMatrix::cells() const {
  std::vector<MatrixCell> all;
  for (const Defence& defence : defences_) {
    const auto scheme = make_scheme(defence.scheme);
    for (const AttackKind* const kind : attack_kinds()) {
      if (kind->prospect(*scheme) != Applicability::inapplicable && !kind->exploits)
        all.push_back({defence, std::string(kind->name)});
    }
  }
  for (const Defence& signer : flawed_signers_)
    all.push_back({signer, std::string(attack_on_flaw(*make_scheme(signer.scheme), *signer.flaw).facts.name)});
  return all;
}

LabCampaign MitigationMatrix::trial(const Defence& defence, std::string_view attack) const {
  LabCampaign trial{defence.scheme, std::string(attack), options_.targets, options_.seed, std::nullopt, defence.budget};
  trial.limits.max_seconds = options_.max_seconds;
  if (defence.flaw) {
    // One forgery breaks a signer, and more would only spend the budget.
    trial.targets = 1;
    trial.flaw = defence.flaw;
    return trial;
  }
  const AttackKind& kind = find_attack(attack);
  const bool is_futile = kind.prospect(*make_scheme(defence.scheme)) == Applicability::futile;
  if (kind.prospect(*make_scheme(defences_.front().scheme)) == Applicability::forges) {
    trial.limits.max_queries = trial.limits.least_queries = equal_queries_;
  } else if (is_futile && kind.needs_hedging) {
    // These limits are far above what breaks a patch. Without them, the search might run for hours only to have its
    // candidates rejected.
    trial.limits.max_queries = std::min<std::uint64_t>(equal_queries_, 256);
    trial.limits.max_trials = 1U << 25U;
  } else if (is_futile) {
    trial.limits.max_queries = equal_queries_;
  }
  return trial;
}

std::string MitigationMatrix::subject(const Defence& defence) const {
  if (defence.flaw) {
    if (defence.budget) return fmt::format("A flawed signer with a budget of {} signatures", *defence.budget);
    if (defence.flaw->defence == FaultDefence::verify) return "A flawed signer that verifies before release";
    if (defence.flaw->defence == FaultDefence::sign_twice) return "A flawed signer that signs twice";
    return "A flawed signer with no defence";
  }
  if (defence.budget) return fmt::format("A budget of {} signatures, for {} bits,", *defence.budget, bits_);
  if (defence.mitigation == "none") return "The unpatched control";
  if (defence.mitigation == "larger-fors")
    return fmt::format("A larger FORS, for {} bits after {} signatures,", bits_, equal_queries_);
  if (defence.mitigation == "fors+c") return "FORS+C, sized as the larger FORS is,";
  return fmt::format("The {} patch", defence.mitigation);
}

std::vector<std::string> MitigationMatrix::verdict(const std::vector<MatrixRow>& rows) const {
  std::vector<std::string> sentences;
  const auto judge = [&](const Defence& defence) {
    std::map<std::string_view, std::vector<std::string>> efforts;
    for (const MatrixRow& row : rows) {
      if (subject(row.defence) == subject(defence)) efforts[row.outcome()].push_back(effort_text(row.result));
    }
    sentences.push_back(defence_sentence(subject(defence), std::move(efforts)));
  };
  std::ranges::for_each(defences_, judge);
  if (std::ranges::none_of(defences_, [](const Defence& defence) { return defence.budget.has_value(); })) {
    sentences.push_back(
        fmt::format("No budget exists for {} bits: no number of signatures takes the set below that.", bits_));
  }
  std::set<std::string> judged;
  for (const MatrixRow& row : rows) {
    if (row.defence.flaw && judged.insert(row.defence.mitigation).second) judge(row.defence);
  }
  return sentences;
}

}  // namespace forsmith
