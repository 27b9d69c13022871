#include "attack/splice/splice.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "analysis/few_time_key.hpp"
#include "analysis/models/splice.hpp"
#include "attack/core/few_time_recipe.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

using sphincs_plus::SphincsPlus;

/// A target's signature has k + 1 slots to fill: its FORS trees, then its instance's hypertree signature. A record
/// lists collisions: the target, the slot, the query, and the bytes that fill the slot.
class Splice final : public Attack {
 public:
  explicit Splice(AttackContext context)
      : context_(std::move(context)),
        scheme_(exactly<SphincsPlus>(*context_.scheme)),
        public_key_(scheme_->read_public_key(context_.public_key)),
        key_(make_few_time_key(*scheme_, context_.public_key)),
        shape_(key_->shape()) {
    Selections aimed;
    std::vector<InstanceSet::Interval> named;
    std::vector<Bytes> randomizers = choose_randomizers();
    for (const Bytes& message : context_.targets) {
      Bytes r = std::move(randomizers[targets_.size()]);
      // The search for a counter starts at 1, so the counter is also the number of tries.
      counter_tries_ += load_big_endian(r.data() + shape_.r_bytes, r.size() - shape_.r_bytes);
      key_->aim(repeated(r), 1, message, aimed);
      named.push_back({aimed.instances[0], aimed.instances[0]});
      instances_[aimed.instances[0]].targets.push_back(targets_.size());
      targets_.push_back({.leaves = to_bytes({aimed.leaves[0], shape_.leaves_bytes()}),
                          .signature = std::move(r),
                          .earliest = std::vector(shape_.k + 1, never),
                          .filled = std::vector(shape_.k + 1, false),
                          .instance = aimed.instances[0]});
    }
    wanted_ = std::make_unique<InstanceSet>(std::move(named));
  }

  Bytes query(OracleLink& oracle, Range numbers) override {
    // The connection is busy while prefixes arrive, so signatures are fetched afterwards.
    std::vector<Hit> hits;
    Selections batch;
    const Range numbers_left =
        oracle.scan(numbers, *key_, *wanted_,
                    [&](std::uint64_t number, ByteView prefix, std::uint64_t instance, const std::uint8_t* leaves) {
                      note_hit(number, instance, leaves, prefix, hits);
                    });
    oracle.ask(numbers_left, shape_.prefix_bytes,
               [&](std::uint64_t first, const NumberedMessages& messages, Rows prefixes) {
                 key_->for_each_wanted(
                     messages, prefixes, FewTimeKey::every_instance, batch,
                     [&wanted = *wanted_](std::uint64_t instance) { return wanted.contains(instance); },
                     [&](std::size_t row, std::uint64_t instance, const std::uint8_t* leaves) {
                       note_hit(first + row, instance, leaves, {prefixes[row], prefixes.bytes}, hits);
                     });
               });
    Bytes data;
    for (const Hit& hit : hits) write_collisions(oracle, hit, data);
    return data;
  }

  [[nodiscard]] std::uint64_t rehearse(Range tries) const override {
    const Bytes r(Selections::capacity * shape_.randomizer_bytes());
    const std::size_t count = std::min<std::uint64_t>(tries.count, Selections::capacity);
    Selections batch;
    key_->aim(packed(r.data(), shape_.randomizer_bytes()), count, Bytes(NumberedMessages::number_bytes), batch);
    return count;
  }

  void fold(const Record& record) override {
    const std::scoped_lock lock(mutex_);
    for (FieldReader fields(record.data); !fields.empty();) {
      const auto [index, slot, number, part] = read_collision(fields);
      Target& target = targets_[index];
      if (target.filled[slot]) continue;
      target.filled[slot] = true;
      target.earliest[slot] = number;
      target.signature.resize(shape_.signature_bytes);
      std::ranges::copy(part, &target.signature[shape_.offset_of(slot)]);
      queries_needed_ = std::max(queries_needed_, number + 1);
      if (slot < shape_.k) ++collisions_;
    }
  }

  [[nodiscard]] bool has_candidate(std::size_t target) const override {
    return std::ranges::count(targets_[target].filled, false) == 0;
  }

  [[nodiscard]] std::vector<Bytes> assemble(std::span<const std::size_t> targets,
                                            const Transcript& /*transcript*/) const override {
    std::vector<Bytes> signatures;
    for (const std::size_t target : targets) signatures.push_back(targets_[target].signature);
    return signatures;
  }

  [[nodiscard]] Standing standing() const override {
    Standing standing{.collisions = collisions_};
    standing.trials_needed = counter_tries_;
    if (collisions_ == targets_.size() * shape_.k) standing.queries_needed = queries_needed_;
    return standing;
  }

  void list_disclosures(const Record& record, const DisclosureVisit& visit) const override {
    // A query has a row for each slot that it fills, and several targets may need the same leaf.
    Disclosure shown;
    for (FieldReader fields(record.data); !fields.empty();) {
      const auto [index, slot, number, part] = read_collision(fields);
      const Target& target = targets_[index];
      if (slot == shape_.k) continue;
      if (number != shown.query && !shown.values.empty()) visit(std::exchange(shown, {}));
      shown.query = number;
      shown.instance = target.instance;
      if (std::ranges::count(shown.values, slot, &Disclosure::Value::row) == 0) {
        shown.values.push_back({slot, shape_.leaf(target.leaves.data(), slot)});
      }
    }
    if (!shown.values.empty()) visit(shown);
  }

  [[nodiscard]] std::optional<ForgeryRecipe> recipe(std::size_t target, ByteView forgery) const override {
    ForgeryRecipe made = few_time_recipe(*key_, context_.targets[target], forgery);
    made.records_are_partial = true;
    made.method =
        "The forger fixed the randomizer first, and with it the instance and the leaves that the target needs. It then "
        "had other messages signed until each of those leaves had been opened by chance.";
    return made;
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  struct Target {
    Bytes leaves;
    Bytes signature;
    /// For each slot, the first query known to fill it, even if its job is not yet recorded.
    std::vector<std::uint64_t> earliest;
    std::vector<bool> filled;
    std::uint64_t instance;
  };
  struct Instance {
    std::vector<std::size_t> targets;
    /// From a signature that verified.
    Bytes fors_key;
  };
  struct Hit {
    std::uint64_t number;
    Instance* instance;
    Bytes prefix;
    /// Targets and their slots.
    std::vector<std::pair<std::size_t, unsigned>> slots;
  };
  /// One entry of a record: query `number` supplied `part`, which fills this slot of this target.
  struct CollisionRow {
    std::size_t target;
    unsigned slot;
    std::uint64_t number;
    ByteView part;
  };

  /// For each target, an R from the campaign's seed, and under FORS+C the first counter that works with it.
  [[nodiscard]] std::vector<Bytes> choose_randomizers() const {
    std::vector<Bytes> randomizers;
    for (const Bytes& message : context_.targets)
      randomizers.emplace_back(context_.derive("splice", message, shape_.r_bytes)).resize(shape_.randomizer_bytes());
    if (shape_.z == 0) return randomizers;
    parallel_for(randomizers.size(), [&](std::size_t target) {
      write_fors_counter(public_key_, scheme_->frame(context_.targets[target]), randomizers[target]);
    });
    return randomizers;
  }

  [[nodiscard]] std::size_t slot_bytes(unsigned slot) const {
    return slot < shape_.k ? shape_.opening_bytes : shape_.signature_bytes - shape_.hypertree_offset();
  }

  void note_hit(std::uint64_t number, std::uint64_t instance, const std::uint8_t* leaves, ByteView prefix,
                std::vector<Hit>& hits) {
    const auto found = instances_.find(instance);
    if (found == instances_.end()) return;
    Hit hit{number, &found->second, {}, {}};
    const std::scoped_lock lock(mutex_);
    for (const std::size_t index : hit.instance->targets) {
      Target& target = targets_[index];
      for (unsigned slot = 0; slot <= shape_.k; ++slot) {
        if (target.earliest[slot] < number) continue;
        if (slot < shape_.k && shape_.leaf(leaves, slot) != shape_.leaf(target.leaves.data(), slot)) continue;
        hit.slots.emplace_back(index, slot);
        // If this job is lost, it is done again with the same result, unless the oracle is hedged.
        if (!context_.hedged) target.earliest[slot] = number;
      }
    }
    if (hit.slots.empty()) return;
    hit.prefix = to_bytes(prefix);
    hits.push_back(std::move(hit));
  }

  void write_collisions(OracleLink& oracle, const Hit& hit, Bytes& data) {
    const Bytes signature = checked_signature(oracle, hit);
    for (const auto& [target, slot] : hit.slots) {
      append_big_endian(data, target, 4);
      append_big_endian(data, slot, 1);
      append_big_endian(data, hit.number, 8);
      append(data, ByteView(signature).subspan(shape_.offset_of(slot), slot_bytes(slot)));
    }
  }

  [[nodiscard]] CollisionRow read_collision(FieldReader& fields) const {
    const std::size_t target = fields.number(4, targets_.size());
    const auto slot = static_cast<unsigned>(fields.number(1, shape_.k + 1));
    const std::uint64_t number = fields.number(8);
    return {target, slot, number, fields.bytes(slot_bytes(slot))};
  }

  /// Fetches and checks as much of the hit's signature as its slots need. Once an instance's FORS key is known, its
  /// FORS signatures can be checked without the hypertree's, which is most of the oracle's work.
  Bytes checked_signature(OracleLink& oracle, const Hit& hit) {
    std::unique_lock lock(mutex_);
    const Bytes known_key = hit.instance->fors_key;
    lock.unlock();
    const bool fills_hypertree = std::ranges::count(hit.slots, shape_.k, &std::pair<std::size_t, unsigned>::second) > 0;
    const bool needs_whole = fills_hypertree || (known_key.empty() && !shape_.keyed_by_message);
    const std::size_t bytes = needs_whole ? shape_.signature_bytes : shape_.hypertree_offset();
    if (hit.prefix.size() >= bytes) return hit.prefix;

    Bytes signature = oracle.fetch(hit.number, bytes);
    if (!as_text(signature).starts_with(as_text(hit.prefix))) {
      oracle.blame(hit.number, "a prefix that is not the start of its signature");
    }
    Bytes fors_key = scheme_->open_fors(public_key_, scheme_->frame(oracle.message(hit.number)), signature).fors_key;
    if (!needs_whole && fors_key != known_key) oracle.blame(hit.number, "a FORS signature that does not verify");
    lock.lock();
    hit.instance->fors_key = std::move(fors_key);
    return signature;
  }

  AttackContext context_;
  const SphincsPlus* scheme_;
  sphincs_plus::PublicKey public_key_;
  std::unique_ptr<FewTimeKey> key_;
  FewTimeShape shape_;
  /// The targets' instances. Nearly every query stops here.
  std::unique_ptr<const InstanceSet> wanted_;
  std::unordered_map<std::uint64_t, Instance> instances_;
  std::mutex mutex_;
  std::vector<Target> targets_;
  std::uint64_t collisions_ = 0;
  std::uint64_t queries_needed_ = 0;
  std::uint64_t counter_tries_ = 0;
};

}  // namespace

constinit const AttackKind splice_attack = analysed_attack<splice_facts>(make_attack<Splice>);

}  // namespace forsmith
