#include "schemes/picnic/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/errors.hpp"

namespace forsmith::picnic {
namespace {

Parameters with_transform(Parameters set, bool unruh) {
  set.set_name += unruh ? "-ur" : "-fs";
  if (unruh) ++set.key_id;
  set.unruh = unruh;
  return set;
}

void add_wots_sets(std::vector<Parameters>& sets, std::string_view pair, const Cipher& cipher, ChainHash hash) {
  for (const std::size_t node_bytes : {17U, 34U}) {
    const Parameters base{fmt::format("picnic-wots-{}-n{}", pair, node_bytes), &cipher, 1, 55, 16};
    for (const bool unruh : {false, true}) {
      for (const bool linked : {false, true}) {
        Parameters& set = sets.emplace_back(with_transform(base, unruh));
        if (linked) set.set_name += "-chains";
        set.wots = {.hash = hash, .node_bytes = node_bytes, .linked_secrets = linked};
      }
    }
  }
}

std::vector<Parameters> list_named_sets() {
  std::vector<Parameters> sets;
  const auto add_both_transforms = [&](const Parameters& base) {
    for (const bool unruh : {false, true}) sets.push_back(with_transform(base, unruh));
  };
  // Name, cipher, key id, repetitions and seed bytes.
  add_both_transforms({"picnic-l1", &lowmc_l1, 1, 219, 16});
  sets.push_back({"picnic-l1-full", &lowmc_l1_full, 10, 219, 16});
  add_both_transforms({"picnic-l3", &lowmc_l3, 3, 329, 24});
  sets.push_back({"picnic-l3-full", &lowmc_l3_full, 11, 329, 24});
  add_both_transforms({"picnic-l5", &lowmc_l5, 5, 438, 32});
  sets.push_back({"picnic-l5-full", &lowmc_l5_full, 12, 438, 32});
  add_both_transforms({"picnic-skinny", &reduced_skinny, 1, 219, 16});
  add_both_transforms({"picnic-skinny-fig2", &reduced_skinny_figure2, 1, 219, 16});
  add_both_transforms({"picnic-ascon", &reduced_ascon, 1, 219, 16});
  add_wots_sets(sets, "lowmc-shake256", lowmc_l1, ChainHash::shake256);
  add_wots_sets(sets, "lowmc-ascon", lowmc_l1, ChainHash::ascon);
  add_wots_sets(sets, "lowmc-skinny", lowmc_l1, ChainHash::skinny);
  add_wots_sets(sets, "ascon-ascon", reduced_ascon, ChainHash::ascon);
  add_wots_sets(sets, "skinny-skinny", reduced_skinny, ChainHash::skinny);
  return sets;
}

const std::vector<Parameters>& named_picnic_sets() {
  static const std::vector<Parameters> sets = list_named_sets();
  return sets;
}

}  // namespace

std::string Parameters::name() const { return fmt::format("{}:t={}", set_name, repetitions); }

std::size_t Parameters::unruh_bytes(unsigned party) const {
  return unruh ? seed_bytes + transcript_bytes() + (party == 2 ? block_bytes() : 0) : 0;
}

std::size_t Parameters::opening_bytes(unsigned challenge) const {
  const std::size_t unopened = wots ? wots->node_bytes : digest_bytes() + unruh_bytes((challenge + 2) % parties);
  return unopened + transcript_bytes() + 2 * seed_bytes + (challenge == 0 ? 0 : block_bytes());
}

std::size_t Parameters::longest_signature_bytes() const {
  return challenge_bytes() + salt_bytes + repetitions * opening_bytes(1);
}

double Parameters::mean_signature_bytes() const {
  const std::size_t openings = repetitions * (opening_bytes(0) + opening_bytes(1) + opening_bytes(2));
  return static_cast<double>(challenge_bytes() + salt_bytes) + static_cast<double>(openings) / parties;
}

std::vector<std::string> set_names() {
  std::vector<std::string> names;
  for (const Parameters& set : named_picnic_sets()) names.push_back(set.set_name);
  return names;
}

std::optional<Parameters> parse_parameters(const SchemeSpec& spec) {
  const auto named = std::ranges::find(named_picnic_sets(), spec.name(), &Parameters::set_name);
  if (named == named_picnic_sets().end()) return std::nullopt;
  spec.allow_keys({"t"});
  Parameters set = *named;
  set.repetitions = spec.number("t", 1, most_repetitions).value_or(set.repetitions);
  if (set.wots && set.repetitions % WotsParameters::group_size != 0) {
    throw InputError(fmt::format("t={} does not suit {}: PICNIC+WOTS needs a multiple of {}", set.repetitions,
                                 set.set_name, WotsParameters::group_size));
  }
  return set;
}

}  // namespace forsmith::picnic
