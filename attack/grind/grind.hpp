#pragma once

#include <map>
#include <memory>

#include "attack/core/attack_kind.hpp"
#include "attack/core/search_attack.hpp"
#include "attack/grind/coverage.hpp"
#include "attack/grind/grind_rows.hpp"

namespace forsmith {

/// Records which leaves are revealed, then searches for an R that selects only those.
extern const AttackKind grind_attack;

/// `grind` on FORS and HORST, and `repeat`.
class Grind : public SearchAttack {
 public:
  /// With `one_message`, every query asks for the same message and counts as instance 0.
  Grind(AttackContext context, bool one_message);

  /// The layout of its records, unless they have short rows.
  [[nodiscard]] static QueryRows sightings_for(const FewTimeShape& shape, bool keeps_signatures) {
    return {grind_note_bytes(shape), keeps_signatures ? shape.signature_bytes : 0};
  }

  [[nodiscard]] Bytes query(OracleLink& oracle, Range numbers) override;
  [[nodiscard]] bool queries_use_records() const override { return false; }
  [[nodiscard]] double success_per_try() const override;
  void list_disclosures(const Record& record, const DisclosureVisit& visit) const override;
  [[nodiscard]] std::optional<ForgeryRecipe> recipe(std::size_t target, ByteView forgery) const override;

 protected:
  /// Gets at least `bytes` of the signature of each of these queries.
  virtual void ask(OracleLink& oracle, Range numbers, std::size_t bytes, const OracleLink::Sink& sink);
  /// Whether `ask` answers without the oracle, which must then not be scanned either.
  [[nodiscard]] virtual bool queries_are_offline() const { return false; }

 private:
  /// The query, and the opening in its signature, that revealed a leaf.
  struct Source {
    std::uint64_t number = ~std::uint64_t{0};
    unsigned opening = 0;
  };
  /// By tree and leaf.
  using Sources = std::map<std::pair<unsigned, std::uint32_t>, Source>;
  using SourcesByInstance = std::map<std::uint64_t, Sources>;

  std::uint64_t absorb(const Record& record) override;
  [[nodiscard]] std::optional<Find> find(std::size_t target, Range tries) const override;
  [[nodiscard]] std::vector<Bytes> build(std::span<const Find> finds, const Transcript& transcript) const override;

  [[nodiscard]] TryValues r_values() const;
  /// The first of these randomizers that selects only revealed leaves. Its `number` is its row.
  [[nodiscard]] std::optional<Find> first_covered(std::size_t target, Rows r, std::size_t count,
                                                  Selections& batch) const;
  [[nodiscard]] std::optional<Find> try_each(std::size_t target, Range tries, TryValues& values) const;
  /// Looks only at the tries that land on a watched instance. Their `low_word` must not wrap round.
  [[nodiscard]] std::optional<Find> try_sifted(std::size_t target, Range tries, TryValues& values,
                                               const SievePlan& plan) const;
  void locate(SourcesByInstance& wanted, const Record& record) const;

  bool one_message_;
  std::unique_ptr<FewTimeKey> key_;
  FewTimeShape shape_;
  GrindRows rows_;
  Coverage coverage_;
  /// Where the digest does not choose the instance, the forger takes the most revealed.
  bool chooses_instance_;
  std::uint64_t best_instance_ = 0;
};

}  // namespace forsmith
