#include "analysis/sphincs_plus/strength.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "analysis/models/generic.hpp"

namespace forsmith {
namespace {

using sphincs_plus::Family;

/// The sponges on Haraka, Ascon and SKINNY all have this capacity. SHAKE256 has 512 bits, and so limits no set.
constexpr unsigned light_sponge_capacity = 256;

bool has_light_sponge(const sphincs_plus::Parameters& set) {
  return set.family == Family::haraka || set.family == Family::ascon || set.family == Family::skinny;
}

/// An address numbers the FORS leaves of an instance in 32 bits. This is how many trees then share each number.
std::uint64_t trees_per_address(const sphincs_plus::Parameters& set) {
  return divide_up(std::uint64_t{set.fors_trees()} << set.a, std::uint64_t{1} << 32U);
}

DesignersClaim sphincs_plus_claim(const sphincs_plus::Parameters& set) {
  if (sphincs_plus::parse_parameters(SchemeSpec(set.set_name)).value().name() != set.name()) return {};
  DesignersClaim claim{SetStatus::submission, "SPHINCS+ 3.1", category_of_key_search(8 * set.n), 8 * set.n};
  if (set.z > 0) return {SetStatus::paper, "ePrint 2022/778", {}, claim.bits};
  if (set.set_name.ends_with("-24"))
    return {SetStatus::draft, "NIST SP 800-230, initial public draft", claim.nist_category, claim.bits, 0x1p24};
  if (set.variant == sphincs_plus::Variant::slh_dsa)
    return {SetStatus::standard, "FIPS 205", claim.nist_category, claim.bits};
  // Nobody has proposed these sets with SKINNY, nor those of 256 bits with Ascon.
  if (set.family == Family::skinny || (set.family == Family::ascon && set.n > 24)) return {};
  if (set.family == Family::ascon) claim.source = "Ascon-Sign";
  // The category that a set's n is meant for is beyond these sponges.
  if (has_light_sponge(set) && set.n > 16) claim.nist_category.reset();
  return claim;
}

}  // namespace

void add_sphincs_plus_strength(const sphincs_plus::Parameters& set, Analysis& analysis) {
  constexpr std::array<std::string_view, 5> primitives = {"SHA-256", "Keccak", "Haraka", "Ascon", "SKINNY"};
  analysis.node_primitive = primitives.at(static_cast<std::size_t>(set.family));
  analysis.try_primitive = set.family == Family::sha2 && set.n >= 24 ? "SHA-512" : analysis.node_primitive;
  analysis.claim = sphincs_plus_claim(set);
  if (has_light_sponge(set)) {
    Bound& bound = analysis.bounds.emplace_back(capacity_bound(light_sponge_capacity));
    if (set.family == Family::skinny) {
      // SKINNY-Hash cannot be run backwards, so that attack does not apply.
      bound.assumption = "SKINNY-Hash is no stronger than its designers claim";
      bound.source = "the claim for SKINNY-tk3-Hash";
    }
    if (2 * 8 * set.n > light_sponge_capacity) {
      analysis.caveats.push_back(fmt::format("n={} suggests {} bits, but {} gives {} at most", set.n, 8 * set.n,
                                             analysis.node_primitive, light_sponge_capacity / 2));
    }
  }
  if (trees_per_address(set) > 1) {
    analysis.caveats.push_back(
        fmt::format("{} FORS trees of 2^{} leaves need more than the 2^32 addresses that there are, so trees share "
                    "their secrets and the subset bound is too high",
                    set.fors_trees(), set.a));
  }
}

std::optional<KnownAttack> known_repeated_addresses(const sphincs_plus::Parameters& set, ForsShape shape) {
  if (trees_per_address(set) == 1) return std::nullopt;
  // If m trees share their secrets, a signature reveals m secrets of each. That is as if the trees were m times
  // smaller.
  shape.a -= static_cast<unsigned>(std::bit_width(trees_per_address(set) - 1));
  return KnownAttack{.facts = {.name = "repeated-addresses",
                               .assumption = "a secret revealed in one FORS tree opens the trees that share it",
                               .source = "the subset bound for smaller trees; never run"},
                     .bits = [shape](double signatures) { return subset_bits_after(shape, signatures); }};
}

}  // namespace forsmith
