#include "schemes/sphincs_plus/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/few_time_part.hpp"
#include "schemes/sphincs_plus/one_time_encoding.hpp"
#include "schemes/sphincs_plus/wots_c.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith::sphincs_plus {
namespace {

struct SetShape {
  std::string_view name;
  unsigned n, h, d, k, a, w;
  unsigned z = 0;
};

constexpr std::array<SetShape, 6> standard_shapes = {{{"128s", 16, 63, 7, 14, 12, 16},
                                                      {"128f", 16, 66, 22, 33, 6, 16},
                                                      {"192s", 24, 63, 7, 17, 14, 16},
                                                      {"192f", 24, 66, 22, 33, 8, 16},
                                                      {"256s", 32, 64, 8, 22, 14, 16},
                                                      {"256f", 32, 68, 17, 35, 9, 16}}};
/// The initial public draft of SP 800-230, for keys that sign 2^24 times.
constexpr std::array<SetShape, 3> draft_shapes = {
    {{"128-24", 16, 22, 1, 6, 24, 4}, {"192-24", 24, 21, 1, 9, 25, 8}, {"256-24", 32, 21, 1, 12, 25, 4}}};
/// SPHINCS+C (ePrint 2022/778), as the designers' code has it. Their README differs on 192f and 256f.
constexpr std::array<SetShape, 6> compact_shapes = {{{"128s", 16, 66, 11, 9, 13, 128, 18},
                                                     {"128f", 16, 63, 21, 19, 9, 16, 8},
                                                     {"192s", 24, 66, 11, 13, 15, 128, 12},
                                                     {"192f", 24, 63, 21, 30, 9, 16, 13},
                                                     {"256s", 32, 66, 11, 19, 14, 64, 19},
                                                     {"256f", 32, 64, 16, 34, 10, 16, 10}}};
constexpr std::array<std::string_view, 5> family_names = {"sha2", "shake", "haraka", "ascon", "skinny"};
constexpr unsigned tree_index_bits = 64;

std::vector<Parameters> list_sets() {
  std::vector<Parameters> sets;
  const auto add = [&](Family family, Variant variant, const SetShape& shape) {
    const std::string_view hash = family_names.at(static_cast<std::size_t>(family));
    const std::string name = variant == Variant::slh_dsa
                                 ? fmt::format("slh-dsa-{}-{}", hash, shape.name)
                                 : fmt::format("sphincs+{}-{}-{}-{}", shape.z > 0 ? "c" : "", hash, shape.name,
                                               variant == Variant::simple ? "simple" : "robust");
    sets.push_back({name, family, variant, FewTimeKind{}, shape.n, shape.h, shape.d, shape.k, shape.a, shape.w});
    sets.back().z = shape.z;
    if (shape.z > 0) sets.back().sum = ConstantSum(shape.n, shape.w).middle_sum();
  };
  for (const Family family : {Family::sha2, Family::shake}) {
    for (const SetShape& shape : standard_shapes) add(family, Variant::slh_dsa, shape);
    for (const SetShape& shape : draft_shapes) add(family, Variant::slh_dsa, shape);
  }
  for (const Family family : {Family::sha2, Family::shake, Family::haraka, Family::ascon, Family::skinny}) {
    for (const SetShape& shape : standard_shapes) {
      add(family, Variant::simple, shape);
      add(family, Variant::robust, shape);
    }
  }
  for (const SetShape& shape : compact_shapes) {
    add(Family::shake, Variant::simple, shape);
    add(Family::shake, Variant::robust, shape);
  }
  return sets;
}

const std::vector<Parameters>& named_sets() {
  static const std::vector<Parameters> sets = list_sets();
  return sets;
}

std::optional<Parameters> find_set(std::string name) {
  constexpr std::string_view alias = "ascon-sign";
  if (name.starts_with(alias)) name.replace(0, alias.size(), "sphincs+-ascon");
  const std::string with_variant = name + "-simple";
  for (const Parameters& set : named_sets()) {
    if (set.set_name == name || set.set_name == with_variant) return set;
  }
  return std::nullopt;
}

void check_parameters(const Parameters& set) {
  if (!std::has_single_bit(set.w)) throw InputError(fmt::format("w={} is not a power of two", set.w));
  require_equal_layers(set.h, set.d);
  if (set.h - set.subtree_height() > tree_index_bits) {
    throw InputError(fmt::format("h={},d={} needs a tree index of {} bits, but h - h/d is at most {}", set.h, set.d,
                                 set.h - set.subtree_height(), tree_index_bits));
  }
  if (set.z > 0 && !set.few_time_part().takes_counter()) {
    const FewTimeVariant& variant = few_time_variant(set.mitigation);
    throw InputError(fmt::format("{}={} cannot be combined with z", variant.key, variant.value));
  }
}

/// The sum that the spec gives. Without one, a named WOTS+C set takes the middle sum of the n and w in force.
unsigned parse_digit_sum(const SchemeSpec& spec, const Parameters& set) {
  const ConstantSum code(set);
  if (!spec.text("sum")) return set.sum > 0 ? code.middle_sum() : 0;
  const unsigned least = code.least_usable_sum();
  try {
    return spec.number("sum", least, code.largest_sum() - least).value_or(0);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, the sums that n={},w={} reaches within 2^{} tries on average", error.what(),
                                 set.n, set.w, longest_search_bits));
  }
}

}  // namespace

const FewTimePart& Parameters::few_time_part() const { return *few_time_variant(mitigation).part; }
const OneTimeEncoding& Parameters::encoding() const { return sum > 0 ? constant_sum_encoding() : checksum_encoding(); }

unsigned Parameters::fors_trees() const { return few_time_part().trees(*this); }
std::size_t Parameters::fors_bytes() const { return few_time_part().bytes(*this); }
unsigned Parameters::chains() const { return encoding().chains(*this); }
std::size_t Parameters::trailer_bytes() const { return encoding().trailer_bytes(*this); }

std::string Parameters::name() const {
  std::string spec = fmt::format("{}:n={},h={},d={},k={},a={},w={}", set_name, n, h, d, k, a, w);
  if (sum > 0) spec += fmt::format(",sum={}", sum);
  if (z > 0) spec += fmt::format(",z={}", z);
  if (const FewTimeVariant& part = few_time_variant(mitigation); !part.key.empty()) {
    spec += fmt::format(",{}={}", part.key, part.value);
  }
  return spec;
}

std::vector<std::string> set_names() {
  std::vector<std::string> names;
  for (const Parameters& set : named_sets()) names.push_back(set.set_name);
  return names;
}

std::optional<Parameters> parse_parameters(const SchemeSpec& spec) {
  constexpr unsigned tallest_hypertree = tree_index_bits + tallest_tree;
  if (spec.name().starts_with("sphincs+-sha256-") || spec.name().starts_with("sphincs+-shake256-")) {
    throw InputError(fmt::format("'{}' is SPHINCS+ of round 3.0, which differs from 3.1 and is not supported",
                                 printable(spec.name())));
  }
  std::optional<Parameters> found = find_set(spec.name());
  if (!found) return std::nullopt;
  Parameters& set = *found;
  std::vector<std::string> keys = {"n", "h", "d", "k", "a", "w", "sum", "z"};
  std::ranges::copy(few_time_variant_keys(), std::back_inserter(keys));
  spec.allow_keys(keys);
  const unsigned usual_subtree_height = set.subtree_height();
  set.n = spec.number("n", 4, 32).value_or(set.n);
  set.h = spec.number("h", 1, tallest_hypertree).value_or(set.h);
  set.d = spec.number("d", 1, tallest_hypertree).value_or(nearest_layer_count(set.h, usual_subtree_height));
  set.k = spec.number("k", 1, 128).value_or(set.k);
  set.a = spec.number("a", 1, tallest_tree).value_or(set.a);
  set.w = spec.number("w", 2, 256).value_or(set.w);
  set.z = spec.number("z", 1, longest_search_bits).value_or(set.z);
  set.mitigation = parse_few_time_kind(spec);
  check_parameters(set);
  set.sum = parse_digit_sum(spec, set);
  return found;
}

}  // namespace forsmith::sphincs_plus
