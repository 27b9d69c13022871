#include "attack/wots_reuse/wots_reuse.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/patched/models.hpp"
#include "analysis/patched/reused_keys.hpp"
#include "attack/core/query_rows.hpp"
#include "attack/core/search_attack.hpp"
#include "attack/core/sphincs_plus/digest_search.hpp"
#include "attack/core/sphincs_plus/made_up.hpp"
#include "attack/core/sphincs_plus/noted_instance.hpp"
#include "mitigations/patch.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "schemes/sphincs_plus/wots.hpp"

namespace forsmith {
namespace {

using sphincs_plus::Mitigation;

class WotsReuse final : public SearchAttack {
 public:
  explicit WotsReuse(AttackContext given)
      : SearchAttack(std::move(given)),
        scheme_(exactly<sphincs_plus::SphincsPlus>(*context().scheme)),
        set_(&scheme_->set()),
        key_(scheme_->read_public_key(context().public_key)),
        rows_(wots_reuse_note_bytes(set_->n), context().hedged ? set_->signature_bytes() : 0),
        keys_(*set_) {}

  Bytes query(OracleLink& oracle, Range numbers) override {
    Bytes data;
    oracle.ask_singly(numbers, set_->hypertree_offset(), [&](const Answer& answer) {
      const Message framed = scheme_->frame(answer.message, answer.framing);
      const sphincs_plus::Anchor anchor = scheme_->open_fors(key_, framed, answer.signature);
      if (anchor.fors_key.empty()) oracle.blame(answer.number, "a FORS+C counter that the verifier rejects");
      std::uint8_t* const note =
          write_instance(anchor.instance, rows_.add(data, answer.number - numbers.first, answer.signature.data()));
      store_big_endian(leaves(answer.signature.first(set_->randomizer_bytes()), framed).back(), note, 4);
      std::ranges::copy(anchor.fors_key, note + 4);
    });
    return data;
  }

  [[nodiscard]] double success_per_try() const override { return keys_.success_per_try(); }

  void list_disclosures(const Record& record, const DisclosureVisit& visit) const override {
    for_each_use(record, [&](const sphincs_plus::Position& key, const WotsUse& use) {
      visit(signing(use.query, key, ByteView(use.value).first(set_->n)));
    });
  }

  [[nodiscard]] std::optional<ForgeryRecipe> recipe(std::size_t target, ByteView forgery) const override {
    const sphincs_plus::Anchor anchor = scheme_->open_fors(key_, scheme_->frame(context().targets[target]), forgery);
    return ForgeryRecipe{
        .needs = signing(0, anchor.instance, anchor.fors_key),
        .rows = static_cast<std::uint32_t>(set_->chains()),
        .positions = set_->w,
        .method =
            "Under the patch each message has a FORS key of its own, so a one-time WOTS+ key signs a different value "
            "each time that it is met. The forger made up a FORS signature, and varied it offline until the key that "
            "it leads to could be signed from chain nodes that were already known."};
  }

 private:
  /// What a WOTS+ key shows by signing this value.
  [[nodiscard]] Disclosure signing(std::uint64_t number, const sphincs_plus::Position& key, ByteView value) const {
    Disclosure shown{Disclosure::Kind::chains, number, instance_number(key, set_->subtree_height())};
    shown.set_positions(wots_digits(*set_, value));
    return shown;
  }

  /// A real signature's extra tree fixes the WOTS+ key. Otherwise each try lands on a random one.
  [[nodiscard]] bool pins_key() const { return set_->mitigation == Mitigation::extra_tree; }

  [[nodiscard]] std::vector<std::uint32_t> leaves(ByteView randomizer, const Message& framed) const {
    return scheme_->layout().leaves(key_.digest(randomizer, framed, scheme_->layout().leaves_bytes()).data());
  }
  [[nodiscard]] TryValues last_nodes() const { return TryValues(context().derive("wots-reuse", {}, set_->n)); }

  /// Calls `visit(key, use)` for each row. A row's note is the instance, the leaf of the last FORS tree and the FORS
  /// public key.
  template <class Visit>
  void for_each_use(const Record& record, const Visit& visit) const {
    rows_.for_each_note(record, [&](std::uint64_t number, ByteView note) {
      FieldReader fields(note);
      const sphincs_plus::Position key = read_instance(fields);
      WotsUse use{number, static_cast<std::uint32_t>(fields.number(4, 1U << set_->a))};
      std::ranges::copy(fields.bytes(set_->n), use.value.begin());
      visit(key, use);
    });
  }

  std::uint64_t absorb(const Record& record) override {
    std::uint64_t reuses = 0;
    for_each_use(record, [&](const sphincs_plus::Position& key, const WotsUse& use) {
      if (keys_.add(key, use)) ++reuses;
    });
    return reuses;
  }

  /// With a pinned key, R must select the leaf that the copied extra tree opens.
  [[nodiscard]] Bytes choose_randomizer(ByteView message, const ReusedKey* pinned) const {
    DigestSearch search(*scheme_, key_, message, context().derive("wots-reuse r", {}, set_->n));
    const auto suits = [&](const std::uint8_t* digest) {
      return pinned == nullptr || scheme_->layout().leaf(digest, set_->k) == pinned->first.last_leaf;
    };
    return search.randomizer(search.first({0, most_numbers}, suits).value());
  }

  [[nodiscard]] std::optional<Find> find(std::size_t target, Range tries) const override {
    const std::optional<std::size_t> pinned = pins_key() ? keys_.best() : std::nullopt;
    const Bytes& message = context().targets[target];
    MadeUpFors fors(*key_.suite, leaves(choose_randomizer(message, pinned ? &keys_.all()[*pinned] : nullptr),
                                        scheme_->frame(message)));
    const sphincs_plus::DigestLayout& layout = scheme_->layout();
    Bytes fields(TryValues::batch_size * layout.instance_bytes());
    return last_nodes().first_success(
        tries, [&](std::uint64_t first, Rows nodes, std::size_t count) -> std::optional<Find> {
          const Rows values = fors.public_keys(nodes, count);
          if (!pins_key()) sphincs_plus::Patch::instance_fields(key_, values, count, fields);
          for (std::size_t i = 0; i < count; ++i) {
            const auto place =
                pins_key() ? pinned : keys_.find(layout.read_instance(&fields[i * layout.instance_bytes()]));
            if (place && keys_.can_sign(keys_.all()[*place], values[i])) return Find{target, first + i, *place};
          }
          return std::nullopt;
        });
  }

  [[nodiscard]] std::vector<Bytes> build(std::span<const Find> finds, const Transcript& transcript) const override {
    QueryRows::Wanted wanted;
    for (const Find& found : finds) {
      if (found.choice >= keys_.all().size()) throw_damaged_record();
      const ReusedKey& reused = keys_.all()[found.choice];
      wanted[reused.first.query] = set_->signature_bytes();
      for (const std::uint64_t source : reused.sources) wanted[source] = set_->signature_bytes();
    }
    const std::map<std::uint64_t, Bytes> fetched = rows_.signatures(wanted, transcript);
    std::vector<Bytes> signatures;
    for (const Find& found : finds) signatures.push_back(build_one(found, fetched));
    return signatures;
  }

  /// Starts from a real signature by the same WOTS+ key, which has the extra tree and the rest of the hypertree.
  [[nodiscard]] Bytes build_one(const Find& found, const std::map<std::uint64_t, Bytes>& fetched) const {
    const std::size_t n = set_->n;
    const ReusedKey& reused = keys_.all()[found.choice];
    const Bytes& message = context().targets[found.target];
    Bytes signature = fetched.at(reused.first.query);
    std::ranges::copy(choose_randomizer(message, pins_key() ? &reused : nullptr), signature.begin());
    const ByteSpan made_up = ByteSpan(signature).subspan(set_->randomizer_bytes(), set_->k * set_->fors_tree_bytes());
    std::ranges::fill(made_up, 0);
    std::ranges::copy(last_nodes()[found.number], made_up.last(n).begin());

    const std::size_t wots = set_->hypertree_offset();
    for (std::size_t chain = 0; chain < reused.sources.size(); ++chain) {
      std::copy_n(&fetched.at(reused.sources[chain])[wots + chain * n], n, &signature[wots + chain * n]);
    }
    const Bytes value = scheme_->open_fors(key_, scheme_->frame(message), signature).fors_key;
    if (!keys_.can_sign(reused, value.data())) throw_damaged_record();
    advance_wots(*key_.suite, reused.position, reused.lowest, wots_digits(*set_, value),
                 ByteSpan(signature).subspan(wots, set_->wots_bytes()));
    return signature;
  }

  const sphincs_plus::SphincsPlus* scheme_;
  const sphincs_plus::Parameters* set_;
  sphincs_plus::PublicKey key_;
  QueryRows rows_;
  ReusedKeys keys_;
};

}  // namespace

constinit const AttackKind wots_reuse_attack =
    taking_captures(analysed_attack<wots_reuse_facts>(make_attack<WotsReuse>));

}  // namespace forsmith
