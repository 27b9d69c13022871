#include "analysis/parameter_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "analysis/cost/operation_costs.hpp"
#include "analysis/cost/subset.hpp"
#include "analysis/margin.hpp"
#include "analysis/search/ranking.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr unsigned most_fors_trees = 128;
constexpr unsigned widest_tree_index = 64;
constexpr unsigned tallest_hypertree = widest_tree_index + tallest_tree;

/// An address numbers FORS leaves in 32 bits, and a larger forest would reuse its secrets.
unsigned most_trees_of_height(unsigned a) {
  return static_cast<unsigned>(std::min<std::uint64_t>(most_fors_trees, std::uint64_t{1} << (32 - a)));
}

/// The named set like this one, but plain and of the level that n fits: `slh-dsa-sha2-192s` for n = 24.
std::string sibling_set_name(std::string name, unsigned n) {
  constexpr std::string_view compact_prefix = "sphincs+c-";
  if (name.starts_with(compact_prefix)) name.replace(0, compact_prefix.size(), "sphincs+-");
  const std::string level = fmt::format("-{}", std::max<std::size_t>(128, 64 * divide_up(n, 8)));
  for (const std::string_view old_level : {"-128", "-192", "-256"}) {
    if (const std::size_t place = name.find(old_level); place != std::string::npos)
      return name.replace(place, level.size(), level);
  }
  return name;
}

sphincs_plus::Parameters starting_set(const SearchRequest& request) {
  constexpr double widest_n = 32;
  const std::optional<sphincs_plus::Parameters> base = sphincs_plus::parse_parameters(SchemeSpec(request.base));
  if (!base || base->mitigation != sphincs_plus::FewTimeKind{}) {
    throw InputError(fmt::format("'{}' is not an unpatched SLH-DSA or SPHINCS+ set", printable(request.base)));
  }
  sphincs_plus::Parameters set = *base;
  set.n = request.n.value_or(static_cast<unsigned>(std::clamp(std::ceil(request.security.bits / 8), 4.0, widest_n)));
  set.set_name = sibling_set_name(set.set_name, set.n);
  set.sum = set.z = 0;
  return set;
}

/// Offers a ranking every set that meets the conditions, less those that cannot be listed.
class SetSearch {
 public:
  SetSearch(const SearchRequest& request, sphincs_plus::Parameters start, SetRanking& ranking)
      : set_(std::move(start)),
        conditions_(request.overuse_conditions()),
        most_z_(request.compact ? sphincs_plus::longest_search_bits : 0),
        ranking_(&ranking),
        call_prices_(set_),
        counts_calls_(ranking.reads_calls()),
        counts_p999_(ranking.reads(&HashCounts::sign_p999)),
        lists_every_sum_(ranking.front_has_verifying()) {
    conditions_.insert(conditions_.begin(), request.security);
    for (set_.w = 2; set_.w <= 256; set_.w *= 2) {
      add_encoding(false);
      if (request.compact) add_encoding(true);
    }
  }

  void run() {
    if (encodings_.empty()) return;
    for (set_.a = 1; set_.a <= tallest_tree; ++set_.a) {
      // Security grows with h and with k, so the least k that can serve only falls as h rises.
      unsigned least_k = most_trees_of_height(set_.a) + 1;
      for (set_.h = 1; set_.h <= tallest_hypertree; ++set_.h) {
        while (least_k > 1 && missing_bits(least_k - 1) <= most_z_) --least_k;
        offer_forests(least_k);
      }
    }
  }

 private:
  /// One way to sign with a WOTS+ key. Sum 0 is the checksum.
  struct Sum {
    unsigned sum;
    OneTimeCosts hashes;
    OneTimeCosts calls;
  };
  /// The checksum alone, or every usable sum from the middle up. Along them, signing gets dearer and verifying cheaper.
  /// A sum below the middle is as dear to sign as its mirror image, and dearer to verify.
  struct Encoding {
    unsigned w;
    std::vector<Sum> sums;
  };

  void add_encoding(bool has_sum) {
    const sphincs_plus::ConstantSum code(set_);
    set_.sum = has_sum ? code.middle_sum() : 0;
    // These bounds come from the hash, n and the encoding. The subset bound is checked for each forest.
    for (const Bound& bound : analyse(sphincs_plus::SphincsPlus(set_, Backend::portable)).bounds) {
      const auto fails = [&](const Requirement& needed) { return bound.bits(needed.signatures) < needed.bits; };
      if (std::ranges::any_of(conditions_, fails)) return;
    }
    const std::vector<double> tries = code.tries_by_sum();
    std::vector<Sum>& sums = encodings_.emplace_back(Encoding{set_.w, {}}).sums;
    for (const unsigned last = has_sum ? code.largest_sum() - code.least_usable_sum() : 0; set_.sum <= last;
         ++set_.sum) {
      sums.push_back(
          {set_.sum, one_time_costs(set_, tries[set_.sum], {}), one_time_costs(set_, tries[set_.sum], call_prices_)});
    }
  }

  /// The least z with which k trees meet every condition. Past `most_z_`, it may be too low.
  [[nodiscard]] unsigned missing_bits(unsigned k) const {
    double missing = 0;
    for (auto needed = conditions_.begin(); needed != conditions_.end() && missing <= most_z_; ++needed)
      missing = std::max(missing, needed->bits - subset_bits_after({set_.h, k, set_.a}, needed->signatures));
    return static_cast<unsigned>(std::ceil(missing));
  }

  /// More trees need fewer zero bits, and finally none.
  void offer_forests(unsigned least_k) {
    bool needs_z = most_z_ > 0;
    for (set_.k = least_k; set_.k <= most_trees_of_height(set_.a); ++set_.k) {
      // If no set would be listed even without zero bits, none with more trees would be either.
      set_.z = 0;
      if (!any_hypertree([&](std::span<const Sum> sums) { return ranking_->admits(cheapest_entry(sums)); })) return;
      if (needs_z) set_.z = missing_bits(set_.k);
      needs_z = set_.z > 0;
      any_hypertree([&](std::span<const Sum> sums) {
        offer_sums(sums);
        return false;
      });
    }
  }

  /// Visits every way to cut the hypertree into layers, with every encoding, until a visit returns true.
  template <class Visit>
  bool any_hypertree(const Visit& visit) {
    for (unsigned height = 1; height <= std::min(tallest_tree, set_.h); ++height) {
      if (set_.h % height != 0 || set_.h - height > widest_tree_index) continue;
      set_.d = set_.h / height;
      few_time_hashes_ = few_time_costs(set_, hash_prices_);
      if (counts_calls_) few_time_calls_ = few_time_costs(set_, call_prices_);
      for (const Encoding& encoding : encodings_) {
        set_.w = encoding.w;
        set_.sum = encoding.sums.front().sum;
        signature_bytes_ = set_.signature_bytes();
        if (visit(std::span(encoding.sums))) return true;
      }
    }
    return false;
  }

  /// An entry that costs no more in any way than any of these sums: it signs as the first and verifies as the last.
  [[nodiscard]] SetRanking::Entry cheapest_entry(std::span<const Sum> sums) const {
    const auto cheapest = [&](const FewTimeCosts& few_time, OneTimeCosts Sum::* unit) {
      OneTimeCosts one_time = sums.front().*unit;
      one_time.verify = (sums.back().*unit).verify;
      one_time.worst_verify = (sums.back().*unit).worst_verify;
      return combine_costs(few_time, one_time, set_.d, set_.subtree_height());
    };
    return {{set_.h, set_.d, set_.k, set_.a, set_.w, sums.front().sum, set_.z},
            signature_bytes_,
            cheapest(few_time_hashes_, &Sum::hashes),
            counts_calls_ ? cheapest(few_time_calls_, &Sum::calls) : HashCounts()};
  }

  /// Halves the range of sums for as long as some of it might be listed. Returns whether any was.
  bool offer_sums(std::span<const Sum> sums) {
    SetRanking::Entry entry = cheapest_entry(sums);
    if (!ranking_->admits(entry)) return false;
    if (counts_p999_) {
      entry.hashes.sign_p999 += signing_excess_p999(few_time_hashes_, sums.front().hashes, set_.d);
      if (counts_calls_) entry.calls.sign_p999 += signing_excess_p999(few_time_calls_, sums.front().calls, set_.d);
      if (!ranking_->admits(entry)) return false;
    }
    if (sums.size() == 1) {
      ranking_->add(entry);
      return true;
    }
    const std::span<const Sum> lower = sums.first(sums.size() / 2);
    const std::span<const Sum> upper = sums.subspan(lower.size());
    if (!lists_every_sum_) return offer_sums(lower) || offer_sums(upper);
    // High sums go first, since on most such fronts they displace the low ones.
    const bool upper_is_listed = offer_sums(upper);
    return offer_sums(lower) || upper_is_listed;
  }

  /// The set under consideration, with its size and the costs of its FORS.
  sphincs_plus::Parameters set_;
  std::size_t signature_bytes_ = 0;
  FewTimeCosts few_time_hashes_;
  FewTimeCosts few_time_calls_;

  std::vector<Requirement> conditions_;
  unsigned most_z_;
  std::vector<Encoding> encodings_;
  SetRanking* ranking_;
  HashPrices hash_prices_;
  HashPrices call_prices_;
  bool counts_calls_;
  bool counts_p999_;
  bool lists_every_sum_;
};

/// Takes every figure from the scheme's own analysis. Nothing if that finds a condition unmet.
std::optional<FoundSet> describe_found_set(const SearchRequest& request, const sphincs_plus::Parameters& set) {
  const Margin margin(sphincs_plus::SphincsPlus(set, Backend::portable));
  FoundSet found{.set = set,
                 .hashes = margin.analysis().hashes.value(),
                 .subset_bits = margin.subset_bits(request.security.signatures),
                 .calls = count_primitive_calls(set),
                 .security_bits = margin.security_bits(request.security.signatures)};
  if (found.security_bits < request.security.bits) return std::nullopt;
  if (request.overuse) found.overuse_bits = margin.subset_bits(request.overuse->signatures);
  for (const Requirement& needed : request.overuse_conditions()) {
    if (found.overuse_security_bits.emplace_back(margin.security_bits(needed.signatures)) < needed.bits)
      return std::nullopt;
  }
  return found;
}

}  // namespace

std::vector<Requirement> SearchRequest::overuse_conditions() const {
  std::vector<Requirement> conditions = more_overuse;
  if (overuse) conditions.insert(conditions.begin(), *overuse);
  return conditions;
}

double FoundSet::whole_cost(const SetCost& cost) const {
  return std::ceil(cost.of(set.signature_bytes(), hashes, calls));
}

std::vector<FoundSet> search_parameters(const SearchRequest& request) {
  sphincs_plus::Parameters set = starting_set(request);
  SetRanking ranking(request);
  SetSearch(request, set, ranking).run();
  std::vector<FoundSet> sets;
  for (const SetRanking::Choice& choice : ranking.best()) {
    std::tie(set.h, set.d, set.k, set.a, set.w, set.sum, set.z) = std::tuple_cat(choice);
    if (std::optional<FoundSet> found = describe_found_set(request, set)) sets.push_back(std::move(*found));
  }
  return sets;
}

}  // namespace forsmith
