#include "attack/rebuild/rebuild.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <unordered_map>
#include <utility>

#include "analysis/flaws/campaign_models.hpp"
#include "analysis/flaws/pooled_secrets.hpp"
#include "attack/core/query_rows.hpp"
#include "attack/core/search_attack.hpp"
#include "attack/core/sphincs_plus/digest_search.hpp"
#include "attack/core/sphincs_plus/flaw_attack.hpp"
#include "attack/core/sphincs_plus/noted_instance.hpp"
#include "schemes/sphincs_plus/fors.hpp"

namespace forsmith {
namespace {

class Rebuild final : public SearchAttack {
 public:
  explicit Rebuild(AttackContext given)
      : SearchAttack(std::move(given)),
        scheme_(with_standard_fors(*context().scheme)),
        set_(&scheme_->set()),
        key_(scheme_->read_public_key(context().public_key)),
        rows_(rebuild_note_bytes(*set_), context().hedged ? set_->signature_bytes() : 0),
        pool_(*set_) {}

  Bytes query(OracleLink& oracle, Range numbers) override {
    const sphincs_plus::DigestLayout& layout = scheme_->layout();
    Bytes data;
    oracle.ask_singly(numbers, set_->hypertree_offset(), [&](const Answer& answer) {
      const Bytes digest = key_.digest(answer.signature.first(set_->randomizer_bytes()),
                                       scheme_->frame(answer.message, answer.framing), layout.bytes());
      if (digest.empty()) oracle.blame(answer.number, "a FORS+C counter that the verifier rejects");
      std::uint8_t* note = rows_.add(data, answer.number - numbers.first, answer.signature.data());
      note = write_instance(layout.instance(digest.data()), note);
      for (unsigned tree = 0; tree < set_->k; ++tree) {
        store_big_endian(layout.leaf(digest.data(), tree), note, 4);
        note = std::copy_n(&answer.signature[opening_offset(tree)], set_->n, note + 4);
      }
    });
    return data;
  }

  [[nodiscard]] double success_per_try() const override { return pool_.chance(); }

  void list_disclosures(const Record& record, const DisclosureVisit& visit) const override {
    for_each_sighting(record, [&](const Sighting& sighting, std::span<const ByteView> /*secrets*/) {
      Disclosure shown{.query = sighting.query, .instance = instance_number(sighting.instance, set_->subtree_height())};
      shown.set_positions(sighting.leaves);
      visit(shown);
    });
  }

  [[nodiscard]] std::optional<ForgeryRecipe> recipe(std::size_t target, ByteView forgery) const override {
    const sphincs_plus::DigestLayout& layout = scheme_->layout();
    const Bytes digest =
        key_.digest(forgery.first(set_->randomizer_bytes()), scheme_->frame(context().targets[target]), layout.bytes());
    ForgeryRecipe made{.needs = {.instance = instance_number(layout.instance(digest.data()), set_->subtree_height())},
                       .rows = set_->k,
                       .positions = std::uint64_t{1} << set_->a,
                       .method =
                           "The signer uses the same FORS secrets at every instance, so the forger pooled the leaves "
                           "of all queries. It tried randomizers offline until the target's digest selected an "
                           "instance that it had seen, and leaves whose paths it could rebuild from that pool.",
                       .secrets_are_shared = true};
    made.needs.set_positions(layout.leaves(digest.data()));
    return made;
  }

 private:
  /// What one query revealed.
  struct Sighting {
    std::uint64_t query = 0;
    sphincs_plus::Position instance{};
    std::vector<std::uint32_t> leaves{};
  };
  using SightingsByInstance = std::unordered_map<sphincs_plus::Position, std::vector<Sighting>, PositionHash>;

  /// A forgery's digest, and for each tree the sighting whose leaf is nearest to the one that the digest selects.
  struct Recipe {
    Bytes randomizer;
    Sighting wanted;
    std::vector<const Sighting*> nearest{};
  };

  [[nodiscard]] std::size_t opening_offset(unsigned tree) const {
    return set_->randomizer_bytes() + tree * set_->fors_tree_bytes();
  }
  [[nodiscard]] static std::uint64_t secret_number(unsigned tree, std::uint32_t leaf) {
    return std::uint64_t{tree} << 32U | leaf;
  }
  [[nodiscard]] DigestSearch r_search(std::size_t target) const {
    return {*scheme_, key_, context().targets[target], context().derive("rebuild", {}, set_->n)};
  }

  /// Calls `visit(sighting, secrets)` for each row. A row's note is the instance, then each tree's leaf and its secret.
  template <class Visit>
  void for_each_sighting(const Record& record, const Visit& visit) const {
    std::vector<ByteView> secrets(set_->k);
    rows_.for_each_note(record, [&](std::uint64_t number, ByteView note) {
      FieldReader fields(note);
      Sighting sighting{number, read_instance(fields)};
      for (ByteView& secret : secrets) {
        sighting.leaves.push_back(static_cast<std::uint32_t>(fields.number(4, 1U << set_->a)));
        secret = fields.bytes(set_->n);
      }
      visit(sighting, secrets);
    });
  }

  std::uint64_t absorb(const Record& record) override {
    for_each_sighting(record, [&](const Sighting& sighting, std::span<const ByteView> secrets) {
      pool_.add(sighting.instance, sighting.leaves);
      for (unsigned tree = 0; tree < set_->k; ++tree) {
        const auto [place, is_new] = secrets_.try_emplace(secret_number(tree, sighting.leaves[tree]));
        if (is_new) std::ranges::copy(secrets[tree], place->second.begin());
      }
    });
    return rows_.count(record);
  }

  [[nodiscard]] std::optional<Find> find(std::size_t target, Range tries) const override {
    const sphincs_plus::DigestLayout& layout = scheme_->layout();
    const auto found = r_search(target).first(tries, [&](const std::uint8_t* digest) {
      const sphincs_plus::Position instance = layout.instance(digest);
      return pool_.has_seen(instance) && pool_.can_open(instance, layout.leaves(digest));
    });
    return found ? std::optional(Find{target, *found}) : std::nullopt;
  }

  [[nodiscard]] std::vector<Bytes> build(std::span<const Find> finds, const Transcript& transcript) const override {
    std::vector<Recipe> recipes;
    SightingsByInstance sightings;
    for (const Find& found : finds) {
      DigestSearch search = r_search(found.target);
      const Bytes digest = search.digest(found.number);
      const Sighting wanted{0, scheme_->layout().instance(digest.data()), scheme_->layout().leaves(digest.data())};
      if (!pool_.can_open(wanted.instance, wanted.leaves)) throw_damaged_record();
      sightings[wanted.instance];
      recipes.push_back({search.randomizer(found.number), wanted});
    }
    transcript.scan([&](const Record& record) {
      for_each_sighting(record, [&](const Sighting& sighting, std::span<const ByteView> /*secrets*/) {
        if (const auto own = sightings.find(sighting.instance); own != sightings.end()) own->second.push_back(sighting);
      });
    });

    QueryRows::Wanted wanted;
    for (Recipe& parts : recipes) {
      const std::vector<Sighting>& own = sightings.at(parts.wanted.instance);
      if (own.empty()) throw_damaged_record();
      for (unsigned tree = 0; tree < set_->k; ++tree) {
        const auto distance = [&](const Sighting& one) {
          return std::pair(std::bit_width(one.leaves[tree] ^ parts.wanted.leaves[tree]), one.query);
        };
        parts.nearest.push_back(&*std::ranges::min_element(own, {}, distance));
        wanted.emplace(parts.nearest.back()->query, set_->hypertree_offset());
      }
      // One whole signature supplies the hypertree's part.
      wanted[parts.nearest.front()->query] = set_->signature_bytes();
    }
    const std::map<std::uint64_t, Bytes> fetched = rows_.signatures(wanted, transcript);

    std::vector<Bytes> signatures;
    for (const Recipe& parts : recipes) {
      Bytes& signature = signatures.emplace_back(fetched.at(parts.nearest.front()->query));
      std::ranges::copy(parts.randomizer, signature.begin());
      for (unsigned tree = 0; tree < set_->k; ++tree) {
        const Sighting& nearest = *parts.nearest[tree];
        open_leaf(tree, parts.wanted.leaves[tree], nearest, fetched.at(nearest.query),
                  &signature[opening_offset(tree)]);
      }
    }
    return signatures;
  }

  /// Writes a leaf's secret and path. Above the point where it meets the path of `nearest`, the two are the same. At
  /// that point its sibling is a node on the other's way up. Below it, the pooled secrets give every node.
  void open_leaf(unsigned tree, std::uint32_t leaf, const Sighting& nearest, ByteView signature,
                 std::uint8_t* out) const {
    const std::size_t n = set_->n;
    std::copy_n(&signature[opening_offset(tree)], set_->fors_tree_bytes(), out);
    if (leaf == nearest.leaves[tree]) return;
    const auto levels = static_cast<unsigned>(std::bit_width(leaf ^ nearest.leaves[tree])) - 1;
    const Bytes met = fors_nodes(*key_.suite, nearest.instance, nearest.leaves, &signature[opening_offset(0)], levels);
    std::copy_n(&met[tree * n], n, out + (1 + levels) * n);

    Bytes secrets;
    const std::uint32_t first = leaf >> levels << levels;
    for (std::uint32_t other = first; other < first + (1U << levels); ++other) {
      append(secrets, ByteView(secrets_.at(secret_number(tree, other))).first(n));
    }
    std::copy_n(&secrets[(leaf - first) * n], n, out);
    fors_path_from_secrets(*key_.suite, nearest.instance, tree, leaf, levels, secrets, out + n);
  }

  const sphincs_plus::SphincsPlus* scheme_;
  const sphincs_plus::Parameters* set_;
  sphincs_plus::PublicKey key_;
  QueryRows rows_;
  PooledSecrets pool_;
  /// By `secret_number`: the first secret seen at that leaf, at any instance.
  std::unordered_map<std::uint64_t, std::array<std::uint8_t, 32>> secrets_;
};

}  // namespace

constinit const AttackKind rebuild_attack =
    taking_captures(flaw_attack<rebuild_facts, FlawKind::shared_fors>(make_attack<Rebuild>));

}  // namespace forsmith
