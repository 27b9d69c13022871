#include "schemes/files/algorithm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace forsmith {
namespace {

struct SetIdentifiers {
  std::string_view hash;
  std::string_view size;
  /// The function of its HashSLH-DSA identifier.
  std::string_view prehash;
  /// oqs-provider's identifier, below 1.3.9999.6.
  std::string_view oqs_arcs;

  [[nodiscard]] std::string standard_name() const { return fmt::format("slh-dsa-{}-{}", hash, size); }
  [[nodiscard]] std::string older_name() const { return fmt::format("sphincs+-{}-{}-simple", hash, size); }
};

/// In the order of NIST's identifiers, which run from one arc for the pure form and from another for pre-hash.
constexpr std::array<SetIdentifiers, 12> set_identifiers{{
    {"sha2", "128s", "sha2-256", "4.16"},
    {"sha2", "128f", "sha2-256", "4.13"},
    {"sha2", "192s", "sha2-512", "5.12"},
    {"sha2", "192f", "sha2-512", "5.10"},
    {"sha2", "256s", "sha2-512", "6.12"},
    {"sha2", "256f", "sha2-512", "6.10"},
    {"shake", "128s", "shake-128", "7.16"},
    {"shake", "128f", "shake-128", "7.13"},
    {"shake", "192s", "shake-256", "8.12"},
    {"shake", "192f", "shake-256", "8.10"},
    {"shake", "256s", "shake-256", "9.12"},
    {"shake", "256f", "shake-256", "9.10"},
}};
constexpr std::size_t first_pure_arc = 20;
constexpr std::size_t first_prehash_arc = 35;

std::string nist_signature_identifier(std::size_t arc) { return fmt::format("2.16.840.1.101.3.4.3.{}", arc); }

}  // namespace

std::optional<Algorithm> identified_algorithm(std::string_view identifier) {
  for (std::size_t i = 0; i < set_identifiers.size(); ++i) {
    const SetIdentifiers& set = set_identifiers[i];
    if (identifier == nist_signature_identifier(first_pure_arc + i)) return Algorithm{set.standard_name()};
    if (identifier == nist_signature_identifier(first_prehash_arc + i)) {
      return Algorithm{set.standard_name(), Prehash::parse(set.prehash)};
    }
    if (identifier == fmt::format("1.3.9999.6.{}", set.oqs_arcs)) return Algorithm{set.older_name()};
  }
  return std::nullopt;
}

std::vector<std::string> identified_sets() {
  std::vector<std::string> names;
  for (const SetIdentifiers& set : set_identifiers) names.insert(names.end(), {set.standard_name(), set.older_name()});
  return names;
}

bool is_identified_set(std::string_view name) {
  static const std::vector<std::string> names = identified_sets();
  return std::ranges::count(names, name) > 0;
}

std::optional<std::string> pure_identifier(std::string_view set_name) {
  for (std::size_t i = 0; i < set_identifiers.size(); ++i) {
    if (set_identifiers[i].standard_name() == set_name) return nist_signature_identifier(first_pure_arc + i);
  }
  return std::nullopt;
}

std::vector<std::string> lookalike_sets(std::string_view set_name) {
  std::vector<std::string> names;
  for (const SetIdentifiers& set : set_identifiers) {
    if (set_name.find(fmt::format("-{}", set.size)) == std::string_view::npos) continue;
    names.insert(names.end(),
                 {set.standard_name(), set.older_name(), fmt::format("sphincs+-{}-{}-robust", set.hash, set.size)});
  }
  std::erase(names, set_name);
  return names;
}

}  // namespace forsmith
