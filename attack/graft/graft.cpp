#include "attack/graft/graft.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "analysis/flaws/campaign_models.hpp"
#include "analysis/flaws/reused_key.hpp"
#include "attack/core/query_rows.hpp"
#include "attack/core/sphincs_plus/digest_search.hpp"
#include "attack/core/sphincs_plus/flaw_attack.hpp"
#include "attack/core/sphincs_plus/noted_instance.hpp"
#include "attack/graft/exposed_keys.hpp"
#include "attack/graft/layer_notes.hpp"
#include "attack/graft/made_up_bottom.hpp"

namespace forsmith {
namespace {

/// How far the search for one target has come. It has two steps: an R that reaches the key, then a word that the key
/// can sign. The second depends on the first, so this is no `SearchAttack`.
struct GraftProgress {
  static constexpr std::uint64_t not_found = most_numbers;

  sphincs_plus::Position key{};
  std::uint64_t r_try = not_found;
  std::uint64_t word_try = not_found;
};

/// What one job did for one target. A search record is a list of these.
struct GraftStep {
  std::size_t target = 0;
  GraftProgress progress{};
  std::uint64_t r_tries = 0;
  std::uint64_t word_tries = 0;

  void write(Bytes& data) const {
    append_big_endian(data, target, 4);
    append_big_endian(data, progress.key.tree, 8);
    append_big_endian(data, progress.key.leaf, 4);
    append_big_endian(data, progress.key.layer, 4);
    for (const std::uint64_t number : {progress.r_try, progress.word_try, r_tries, word_tries}) {
      append_big_endian(data, number, 8);
    }
  }
  static GraftStep read(FieldReader& fields) {
    GraftStep step{fields.number(4), {read_instance(fields)}};
    step.progress.key.layer = static_cast<std::uint32_t>(fields.number(4));
    for (std::uint64_t* number : {&step.progress.r_try, &step.progress.word_try, &step.r_tries, &step.word_tries}) {
      *number = fields.number(8, most_numbers + 1);
    }
    return step;
  }
};

class Graft final : public Attack {
 public:
  explicit Graft(AttackContext context)
      : context_(std::move(context)),
        scheme_(with_standard_fors(*context_.scheme)),
        set_(&scheme_->set()),
        key_(scheme_->read_public_key(context_.public_key)),
        notes_(*scheme_, key_),
        rows_(graft_note_bytes(*set_), 0),
        keys_(*key_.suite),
        progress_(context_.targets.size()) {}

  Bytes query(OracleLink& oracle, Range numbers) override {
    Bytes data;
    Bytes note(graft_note_bytes(*set_));
    oracle.ask_unverified(numbers, [&](const Answer& answer) {
      std::ranges::fill(note, 0);
      if (!notes_.write(answer, note)) return;
      std::ranges::copy(note, rows_.add(data, answer.number - numbers.first, answer.signature.data()));
    });
    return data;
  }

  void search(Record& record) const override {
    const std::shared_lock lock(keys_mutex_);
    const std::optional<sphincs_plus::Position>& best = keys_.best();
    for (std::size_t target = 0; best && target < progress_.size(); ++target) {
      GraftStep step{target, progress_of(target)};
      if (step.progress.word_try != GraftProgress::not_found) continue;
      if (step.progress.key != *best) step.progress = {*best};
      advance(step, record.job.range);
      record.work += step.r_tries + step.word_tries;
      step.write(record.data);
    }
  }

  [[nodiscard]] std::uint64_t rehearse(Range tries) const override {
    // Under WOTS+C every layer's tries cost the same, and only layer 0 needs no counters below it.
    const unsigned layer = set_->sum > 0 ? 0 : std::min(1U, set_->d - 1);
    MadeUpBottom bottom(*key_.suite, Bytes(scheme_->layout().bytes()), layer, Bytes(set_->n));
    const auto found = bottom.first_signable(tries, sphincs_plus::Digits(set_->chains(), set_->w - 1));
    return found ? *found - tries.first + 1 : tries.count;
  }

  void fold(const Record& record) override {
    if (record.job.phase == Phase::search) {
      for (FieldReader fields(record.data); !fields.empty();) fold_step(GraftStep::read(fields));
      return;
    }
    const std::scoped_lock lock(keys_mutex_);
    rows_.for_each_note(record, [&](std::uint64_t query, ByteView note) {
      notes_.for_each_layer(note, [&](const sphincs_plus::Position& key, ByteView nodes, ByteView digits) {
        if (keys_.add(key, query, nodes, digits)) ++standing_.collisions;
      });
    });
  }

  [[nodiscard]] double success_per_try() const override { return std::exp2(-keys_.best_bits()); }
  [[nodiscard]] bool has_candidate(std::size_t target) const override {
    return progress_of(target).word_try != GraftProgress::not_found;
  }
  [[nodiscard]] Standing standing() const override { return standing_; }

  [[nodiscard]] std::vector<Bytes> assemble(std::span<const std::size_t> targets,
                                            const Transcript& transcript) const override {
    std::map<std::uint64_t, Bytes> valid_notes;
    for (const std::size_t target : targets) valid_notes[exposed(progress_of(target).key).valid_query];
    transcript.scan([&](const Record& record) {
      rows_.for_each_note(record, [&](std::uint64_t query, ByteView note) {
        if (valid_notes.contains(query)) valid_notes[query] = to_bytes(note);
      });
    });
    std::vector<Bytes> signatures;
    signatures.reserve(targets.size());
    for (const std::size_t target : targets) signatures.push_back(assemble_one(target, valid_notes));
    return signatures;
  }

  void list_disclosures(const Record& record, const DisclosureVisit& visit) const override {
    rows_.for_each_note(record, [&](std::uint64_t number, ByteView note) {
      notes_.for_each_layer(note, [&](const sphincs_plus::Position& key, ByteView nodes, ByteView /*digits*/) {
        const ExposedKey* const known = keys_.find(key);
        if (known == nullptr) return;
        Disclosure shown{Disclosure::Kind::chains, number, instance_number(key, set_->subtree_height()), key.layer};
        const auto steps = chain_positions(*key_.suite, key, known->nodes, known->lowest, nodes);
        for (std::uint32_t chain = 0; chain < steps.size(); ++chain) {
          if (const std::optional<unsigned> step = steps[chain]) shown.values.push_back({chain, *step});
        }
        visit(shown);
      });
    });
  }

  [[nodiscard]] std::optional<ForgeryRecipe> recipe(std::size_t target, ByteView forgery) const override {
    const sphincs_plus::Position reused = progress_of(target).key;
    Bytes note(graft_note_bytes(*set_));
    if (!notes_.write({0, context_.targets[target], {}, forgery}, note)) return std::nullopt;
    ForgeryRecipe made{
        .needs = {Disclosure::Kind::chains, 0, instance_number(reused, set_->subtree_height()), reused.layer},
        .rows = static_cast<std::uint32_t>(set_->chains()),
        .positions = set_->w,
        .method =
            "The signer's flaw made a one-time WOTS+ key sign more than one value. The forger found a randomizer that "
            "leads the target's digest through that key, made up everything below it, and varied that offline until "
            "its root could be signed from chain nodes that were already known."};
    notes_.for_each_layer(note, [&](const sphincs_plus::Position& key, ByteView /*nodes*/, ByteView digits) {
      if (key == reused) made.needs.set_positions(digits);
    });
    return made;
  }

 private:
  [[nodiscard]] GraftProgress progress_of(std::size_t target) const {
    const std::scoped_lock lock(progress_mutex_);
    return progress_[target];
  }
  [[nodiscard]] const ExposedKey& exposed(const sphincs_plus::Position& position) const {
    const ExposedKey* const key = keys_.find(position);
    if (key == nullptr) throw_damaged_record();
    return *key;
  }
  [[nodiscard]] DigestSearch r_search(std::size_t target) const {
    return {*scheme_, key_, context_.targets[target], context_.derive("graft r", {}, set_->n)};
  }
  [[nodiscard]] MadeUpBottom bottom_of(DigestSearch& search, const GraftProgress& progress) const {
    return {*key_.suite, search.digest(progress.r_try), progress.key.layer, context_.derive("graft", {}, set_->n)};
  }

  /// Spends a job's tries on whichever step is next, and any that are left on the one after.
  void advance(GraftStep& step, Range tries) const {
    // Each job repeats a search this short from its start, so that the forgery does not depend on the threads' timing.
    constexpr unsigned short_search_bits = 12;
    GraftProgress& progress = step.progress;
    DigestSearch search = r_search(step.target);
    if (progress.r_try == GraftProgress::not_found) {
      const bool is_short = bits_to_reach_key(*set_, progress.key.layer) <= short_search_bits;
      const Range r_range = is_short ? Range{0, most_numbers} : tries;
      const auto found = search.first(r_range, [&](const std::uint8_t* digest) {
        return key_on_layer(scheme_->layout().instance(digest), progress.key.layer) == progress.key;
      });
      step.r_tries = found ? *found - r_range.first + 1 : r_range.count;
      if (!found) return;
      progress.r_try = *found;
      if (!is_short) tries = {*found + 1, tries.count - step.r_tries};
    }
    const auto found = bottom_of(search, progress).first_signable(tries, exposed(progress.key).lowest);
    step.word_tries = found ? *found - tries.first + 1 : tries.count;
    progress.word_try = found.value_or(GraftProgress::not_found);
  }

  [[nodiscard]] sphincs_plus::Position key_on_layer(sphincs_plus::Position instance, unsigned layer) const {
    const unsigned height = set_->subtree_height();
    if (layer == 0) return instance;
    return sphincs_plus::Position{instance.tree >> ((layer - 1) * height), 0, layer - 1}.above(height);
  }

  void fold_step(const GraftStep& step) {
    const std::scoped_lock lock(progress_mutex_);
    // A worker may not have heard of the newest targets yet.
    if (step.target >= progress_.size()) return;
    GraftProgress& known = progress_[step.target];
    if (known.word_try != GraftProgress::not_found) return;
    const bool had_r = known.key == step.progress.key && known.r_try != GraftProgress::not_found;
    standing_.trials_needed += (had_r ? 0 : step.r_tries) + step.word_tries;
    if (!had_r || step.progress.word_try != GraftProgress::not_found) known = step.progress;
  }

  [[nodiscard]] Bytes assemble_one(std::size_t target, const std::map<std::uint64_t, Bytes>& valid_notes) const {
    const GraftProgress progress = progress_of(target);
    const ExposedKey& reused = exposed(progress.key);
    const Bytes& note = valid_notes.at(reused.valid_query);
    if (note.empty()) throw_damaged_record();
    Bytes top = to_bytes(notes_.layers_from(note, progress.key.layer));
    std::ranges::copy(reused.nodes, top.begin());
    DigestSearch search = r_search(target);
    MadeUpBottom bottom = bottom_of(search, progress);
    bottom.sign(progress.word_try, reused.lowest, ByteSpan(top).first(set_->layer_bytes()));
    return concatenate({search.randomizer(progress.r_try), bottom.bytes(progress.word_try), top});
  }

  AttackContext context_;
  const sphincs_plus::SphincsPlus* scheme_;
  const sphincs_plus::Parameters* set_;
  sphincs_plus::PublicKey key_;
  LayerNotes notes_;
  QueryRows rows_;
  mutable std::shared_mutex keys_mutex_;
  ExposedKeys keys_;
  mutable std::mutex progress_mutex_;
  std::vector<GraftProgress> progress_;
  Standing standing_;
};

}  // namespace

constinit const AttackKind graft_attack =
    taking_captures(flaw_attack<graft_facts, FlawKind::faults>(make_attack<Graft>));

}  // namespace forsmith
