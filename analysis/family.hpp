#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "analysis/cost/hash_counts.hpp"
#include "analysis/cost/horst.hpp"
#include "analysis/cost_model.hpp"
#include "analysis/few_time_key.hpp"

namespace forsmith {

class Anatomy;

/// One way in which a key can be forged. Bits are -log2 of the chance of one try, the customary heuristic.
struct Bound {
  std::string name;
  std::string assumption;
  /// The bits left after so many signatures. It never rises.
  std::function<double(double signatures)> bits;
  /// The figure comes from a simulation, and is good to about three digits.
  bool is_simulated = false;
  /// Where the figure is derived.
  std::string source{};
  /// A quantum forger's bits, from the classical ones. If it is empty, Grover's search halves them.
  std::function<double(double bits)> quantum{};

  [[nodiscard]] double quantum_bits(double classical_bits) const {
    return quantum ? quantum(classical_bits) : classical_bits / 2;
  }
};

/// A bound that does not depend on how much the key signs.
[[nodiscard]] Bound constant_bound(std::string_view name, std::string_view assumption, double bits);

/// The NIST category whose reference problem is a search for a key of so many bits: 1, 3 or 5.
[[nodiscard]] constexpr unsigned category_of_key_search(unsigned bits) { return bits / 32 - 3; }

/// A futile attack can be run, to show that the scheme resists it.
enum class Applicability : std::uint8_t { inapplicable, futile, forges };

/// What is true of an attack whatever the scheme.
struct AttackFacts {
  std::string_view name;
  /// What the attack needs in order to work.
  std::string_view assumption;
  /// It forges only against a hedged signer.
  bool needs_hedging = false;
  /// Its queries serve only the targets that it started with. Such an attack is a special case of one that is free to
  /// choose, so it is priced but sets no bound.
  bool fixes_targets = false;
  /// Where its cost is derived.
  std::string_view source{};
};

/// How one attack fares against one scheme.
struct KnownAttack {
  AttackFacts facts;
  Applicability applicability = Applicability::forges;
  /// As `Bound::bits`. It is needed only if the attack forges.
  std::function<double(double signatures)> bits{};
  /// Empty if the attack has only been counted, not planned.
  std::function<std::unique_ptr<CostModel>(const AttackSetting&)> model{};
  bool is_simulated = false;
  /// As `Bound::quantum`.
  std::function<double(double bits)> quantum{};
};

/// What is known of a scheme's few-time keys.
struct FewTimeAnalysis {
  FewTimeShape shape;
  /// The scheme is the one that was analysed, and must outlive the key.
  std::function<std::unique_ptr<FewTimeKey>(const Scheme&, ByteView public_key)> make_key;
  /// -log2 of the chance that a random digest selects only revealed leaves.
  std::function<double(double signatures)> subset_bits;
  /// log2 of the first signature count at which `subset_bits` is below so many bits.
  std::function<double(double bits)> log2_signatures_at;
  /// Which keys `subset_bits` speaks of, as in "the mean over keys". Empty if it does not bound this scheme.
  std::string subset_scope{};
  /// Empty unless the family's designers tabulate security by the uses of one key.
  std::function<std::vector<HorstUse>(double signatures)> by_uses{};
  /// What an audit needs, under the same rule as `make_key`. Empty if the family cannot be audited.
  std::function<std::unique_ptr<Anatomy>(const Scheme&, ByteView public_key)> make_anatomy{};
};

/// Who has vouched for a set. A named set with any parameter changed is custom.
enum class SetStatus : std::uint8_t { custom, paper, submission, draft, standard };
/// The enumerator's name.
[[nodiscard]] std::string_view set_status_name(SetStatus status);

/// What a set's designers say of it. It is quoted, and no figure depends on it.
struct DesignersClaim {
  SetStatus status = SetStatus::custom;
  /// Where the set is published.
  std::string source{};
  std::optional<unsigned> nist_category{};
  /// Against a classical forger who sees `signatures`.
  std::optional<double> bits{};
  double signatures = 0x1p64;
};

/// All that a family knows of one of its schemes. It holds no reference to the scheme.
struct Analysis {
  /// The bounds that hold whatever the forger is shown. There is at least one, and the first is the generic
  /// one: the search for a key or a node, if the primitives are ideal.
  std::vector<Bound> bounds;
  std::vector<KnownAttack> attacks{};
  std::optional<HashCounts> hashes{};
  std::optional<FewTimeAnalysis> few_time{};
  /// What the figures do not show, such as a primitive whose strength nobody has studied. Each is a sentence.
  std::vector<std::string> caveats{};
  DesignersClaim claim{};
  /// The primitive that one try calls, and the one that hashes a chain node: `SHA-256`, `SHA-512`, `Keccak`, and so on.
  std::string try_primitive{};
  std::string node_primitive{};
  /// `hashes`, in calls of the primitive. Empty if the family does not count them.
  std::function<PrimitiveCounts()> count_calls{};

  /// Null if the attack does not apply.
  [[nodiscard]] const KnownAttack* find_attack(std::string_view name) const;
  /// Those that forge. A signer that never hedges is safe from the ones that need hedging.
  [[nodiscard]] std::vector<const KnownAttack*> forging_attacks(bool may_hedge = true) const;
};

/// Returns nothing for a scheme of another family.
using FamilyAnalysis = std::function<std::optional<Analysis>(const Scheme&)>;

/// Call it before other threads analyse any scheme. The family is asked before those registered earlier.
void register_family_analysis(FamilyAnalysis family);

/// A scheme that no family claims gets one bound, "unknown", of 0 bits.
[[nodiscard]] Analysis analyse(const Scheme& scheme);

/// How a family recognises its own schemes. It returns null for a subclass, which may sign differently, unless that
/// names a `Type` as its specification.
template <class Type>
[[nodiscard]] const Type* exactly(const Scheme& scheme) {
  const Scheme& specification = scheme.specification();
  return typeid(specification) == typeid(Type) ? static_cast<const Type*>(&specification) : nullptr;
}

}  // namespace forsmith
