#include "analysis/cost/operation_costs.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/cost/counter_tail.hpp"
#include "schemes/hashes/sha2.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"

namespace forsmith {
namespace {

using HashFamily = sphincs_plus::Family;

constexpr std::size_t sha2_address_bytes = 22;
constexpr std::size_t mgf1_counter_length = 4;

/// The most chain steps that a WOTS+ verifier takes with a checksum. A checksum c leaves the message's chains c steps,
/// and each unit of c takes at most one step from its own chains, so the largest checksum is the worst.
unsigned most_checksum_steps(const sphincs_plus::Parameters& set) {
  unsigned steps = set.chains() * (set.w - 1);
  for (unsigned checksum = set.message_digits() * (set.w - 1); checksum > 0; checksum /= set.w)
    steps -= checksum % set.w;
  return steps;
}

HashCounts count_at_prices(const sphincs_plus::Parameters& set, const HashPrices& prices) {
  const double tries = set.sum > 0 ? sphincs_plus::ConstantSum(set).tries_by_sum().at(set.sum) : 0;
  const FewTimeCosts few_time = few_time_costs(set, prices);
  const OneTimeCosts one_time = one_time_costs(set, tries, prices);
  HashCounts counts = combine_costs(few_time, one_time, set.d, set.subtree_height());
  counts.sign_p999 += signing_excess_p999(few_time, one_time, set.d);
  return counts;
}

}  // namespace

HashPrices::HashPrices(const sphincs_plus::Parameters& set)
    : counts_calls_(true),
      family_(set.family),
      is_robust_(set.variant == sphincs_plus::Variant::robust),
      n_(set.n),
      // SLH-DSA puts two bytes before the message.
      message_bytes_(set.variant == sphincs_plus::Variant::slh_dsa ? 34 : 32),
      wide_(make_suite(set, Bytes(set.n), Backend::portable)->message_cost({}, n_).function) {
  // Only the sizes are used, and the constants were the suite's.
  wide_.constants = nullptr;
  narrow_ = family_ == HashFamily::sha2 ? sha256(Backend::portable) : wide_;
}

double HashPrices::tweaked(std::size_t input_bytes, bool is_masked) const {
  if (!counts_calls_) return 1;
  const bool is_one_node = input_bytes == n_;
  if (family_ == HashFamily::haraka && is_one_node) return is_masked ? 2 : 1;
  const HashFunction& function = is_one_node ? narrow_ : wide_;
  if (family_ == HashFamily::sha2) {
    const std::size_t mask =
        divide_up(input_bytes, function.digest_bytes) * function.blocks(n_ + sha2_address_bytes + mgf1_counter_length);
    return static_cast<double>(function.blocks(sha2_address_bytes + input_bytes) + (is_masked ? mask : 0));
  }
  const std::size_t seed = family_ == HashFamily::haraka ? 0 : n_;
  const std::size_t mask = function.calls(seed, sphincs_plus::Address::size, input_bytes);
  return static_cast<double>(function.calls(seed, sphincs_plus::Address::size + input_bytes, n_) +
                             (is_masked ? mask : 0));
}

double HashPrices::hash(unsigned nodes) const { return tweaked(nodes * n_, is_robust_); }
double HashPrices::prf() const { return tweaked(n_, false); }

double HashPrices::prf_msg() const {
  if (!counts_calls_) return 1;
  return static_cast<double>(family_ == HashFamily::sha2
                                 ? wide_.blocks(n_ + message_bytes_) + wide_.blocks(wide_.digest_bytes)
                                 : wide_.calls(n_, n_ + message_bytes_, n_));
}

double HashPrices::h_msg(std::size_t digest_bytes, bool has_counter) const {
  if (!counts_calls_) return 1;
  const std::size_t input =
      (family_ == HashFamily::haraka ? 2 : 3) * n_ + message_bytes_ + (has_counter ? sphincs_plus::counter_bytes : 0);
  if (family_ != HashFamily::sha2) return static_cast<double>(wide_.calls(0, input, digest_bytes));
  return static_cast<double>(wide_.blocks(input) + divide_up(digest_bytes, wide_.digest_bytes) *
                                                       wide_.blocks(2 * n_ + wide_.digest_bytes + mgf1_counter_length));
}

std::string HashPrices::unit() const {
  if (!counts_calls_) return "hashes";
  switch (family_) {
    case HashFamily::sha2:
      return wide_.block_bytes == narrow_.block_bytes ? "SHA-256 compressions" : "SHA-256 and SHA-512 compressions";
    case HashFamily::shake:
      return "Keccak permutations";
    case HashFamily::haraka:
      return "Haraka permutations";
    case HashFamily::ascon:
      return "Ascon permutations";
    case HashFamily::skinny:
      break;
  }
  return "SKINNY-Hash updates";
}

FewTimeCosts few_time_costs(const sphincs_plus::Parameters& set, const HashPrices& prices) {
  const double leaves = std::ldexp(1, static_cast<int>(set.a));
  const double trees = set.fors_trees();
  const double leaf = prices.hash(1);
  const double parent = prices.hash(2);
  const double roots = prices.hash(set.k);
  const double digest =
      prices.h_msg(sphincs_plus::zero_field_bytes(set.z) + sphincs_plus::DigestLayout(set).bytes(), set.z > 0);
  return {.sign = prices.prf_msg() + trees * (leaves * (prices.prf() + leaf) + (leaves - 1) * parent) + roots,
          .verify = digest + trees * (leaf + set.a * parent) + roots,
          .digest = digest,
          .tries = std::ldexp(1, static_cast<int>(set.z))};
}

OneTimeCosts one_time_costs(const sphincs_plus::Parameters& set, double tries, const HashPrices& prices) {
  const double chains = set.chains();
  const double step = prices.hash(1);
  const double ends = prices.hash(set.chains());
  OneTimeCosts costs{.keygen = chains * (prices.prf() + (set.w - 1) * step) + ends, .parent = prices.hash(2)};
  if (set.sum == 0) {
    // The customary mean of w/2 steps a chain is half a step too many.
    costs.verify = chains * set.w / 2 * step + ends;
    costs.worst_verify = most_checksum_steps(set) * step + ends;
  } else {
    // One more F hashes the node with its counter.
    costs.verify = costs.worst_verify = (chains * (set.w - 1) - set.sum + 1) * step + ends;
    costs.counter = prices.prf();
    costs.tries = tries;
  }
  return costs;
}

HashCounts combine_costs(const FewTimeCosts& few_time, const OneTimeCosts& one_time, unsigned layers,
                         unsigned subtree_height) {
  const auto keys = static_cast<double>(std::uint64_t{1} << subtree_height);
  const double subtree = keys * one_time.keygen + (keys - 1) * one_time.parent;
  const double cached_sign = few_time.sign + few_time.tries * few_time.digest;
  const double sign = cached_sign + layers * (subtree + one_time.tries * one_time.counter);
  const double path = subtree_height * one_time.parent;
  return {.keygen = subtree,
          .sign = sign,
          .cached_sign = cached_sign,
          .verify = few_time.verify + layers * (one_time.verify + path),
          .worst_verify = few_time.verify + layers * (one_time.worst_verify + path),
          .sign_p999 = sign};
}

double signing_excess_p999(const FewTimeCosts& few_time, const OneTimeCosts& one_time, unsigned layers) {
  return search_excess({few_time.tries, few_time.digest}, {one_time.tries, one_time.counter}, layers, 0.001);
}

HashCounts count_hashes(const sphincs_plus::Parameters& set) { return count_at_prices(set, HashPrices()); }

PrimitiveCounts count_primitive_calls(const sphincs_plus::Parameters& set) {
  const HashPrices prices(set);
  return {count_at_prices(set, prices), prices.unit()};
}

}  // namespace forsmith
