#include "attack/grind/grind.hpp"
#include "analysis/models/grind.hpp"
#include "attack/core/few_time_recipe.hpp"

#include <algorithm>
#include <cmath>

namespace forsmith {

Grind::Grind(AttackContext context, bool one_message)
    : SearchAttack(std::move(context)),
      one_message_(one_message),
      key_(make_few_time_key(*this->context().scheme, this->context().public_key)),
      shape_(key_->shape()),
      rows_(*key_, one_message || this->context().hedged, this->context().short_rows_label),
      coverage_(shape_, this->context().watched_bits),
      chooses_instance_(one_message || shape_.states_instance) {}

Bytes Grind::query(OracleLink& oracle, Range numbers) {
  Bytes data;
  Selections batch;
  const std::uint64_t last_watched = one_message_ ? FewTimeKey::every_instance : coverage_.last_instance();
  const auto note = [&](std::uint64_t number, const std::uint8_t* signature, std::uint64_t instance,
                        const std::uint8_t* leaves) {
    rows_.note(data, number - numbers.first, signature, one_message_ ? 0 : instance, leaves);
  };
  if (oracle.reads_capture()) {
    oracle.ask_singly(numbers, shape_.prefix_bytes, [&](const Answer& answer) {
      key_->observe_one(answer.message.bytes(), answer.framing, answer.signature, batch);
      if (batch.instances[0] <= last_watched)
        note(answer.number, answer.signature.data(), batch.instances[0], batch.leaves[0]);
    });
    return data;
  }
  Range numbers_left = numbers;
  if (!one_message_ && !queries_are_offline()) {
    numbers_left = oracle.scan(numbers, *key_, InstanceSet({{0, last_watched}}),
                               [&](std::uint64_t number, ByteView prefix, std::uint64_t instance,
                                   const std::uint8_t* leaves) { note(number, prefix.data(), instance, leaves); });
  }
  ask(oracle, numbers_left, shape_.prefix_bytes,
      [&](std::uint64_t first, const NumberedMessages& messages, Rows prefixes) {
        key_->for_each_wanted(
            messages, prefixes, last_watched, batch,
            [last_watched](std::uint64_t instance) { return instance <= last_watched; },
            [&](std::size_t row, std::uint64_t instance, const std::uint8_t* leaves) {
              note(first + row, prefixes[row], instance, leaves);
            });
      });
  return data;
}

void Grind::ask(OracleLink& oracle, Range numbers, std::size_t bytes, const OracleLink::Sink& sink) {
  if (one_message_) {
    oracle.ask_repeatedly(numbers, sink);
  } else {
    oracle.ask(numbers, bytes, sink);
  }
}

std::uint64_t Grind::absorb(const Record& record) {
  constexpr std::size_t lookahead = 8;
  double best_chance = chooses_instance_ ? coverage_.chance(best_instance_) : 0;
  rows_.read(record, [&](const GrindRows::Batch& batch) {
    if (std::ranges::max(batch.instances) > coverage_.last_instance()) throw_damaged_record();
    for (std::size_t i = 0; i < batch.instances.size(); ++i) {
      if (i + lookahead < batch.instances.size()) coverage_.prefetch(batch.instances[i + lookahead]);
      const std::uint64_t instance = batch.instances[i];
      coverage_.reveal(instance, batch.leaves[i]);
      if (const double chance = chooses_instance_ ? coverage_.chance(instance) : 0; chance > best_chance) {
        best_chance = chance;
        best_instance_ = instance;
      }
    }
  });
  return rows_.count(record);
}

double Grind::success_per_try() const {
  const double covered =
      chooses_instance_ ? coverage_.chance(best_instance_) : coverage_.total_chance() / std::exp2(shape_.h);
  return covered / std::exp2(shape_.z);
}

void Grind::list_disclosures(const Record& record, const DisclosureVisit& visit) const {
  Disclosure shown;
  rows_.read(record, [&](const GrindRows::Batch& batch) {
    for (std::size_t i = 0; i < batch.rows.size(); ++i) {
      shown.query = rows_.query_number(record, batch.rows[i]);
      if (!one_message_) shown.instance = batch.instances[i];
      set_leaves(shown, shape_, batch.leaves[i]);
      visit(shown);
    }
  });
}

std::optional<ForgeryRecipe> Grind::recipe(std::size_t target, ByteView forgery) const {
  ForgeryRecipe made = few_time_recipe(*key_, context().targets[target], forgery);
  if (one_message_) made.needs.instance.reset();
  made.method =
      one_message_
          ? "Every query asked for the same message. Under the patch that means the same few-time key, but a hedged "
            "signer opened other leaves of it each time. "
          : "The forger recorded the leaves that each query's signature opened in the few-time keys that it watched. ";
  made.method +=
      "It then tried randomizers offline until the target's digest selected only leaves that were already open.";
  return made;
}

TryValues Grind::r_values() const { return TryValues(context().derive("grind", {}, shape_.randomizer_bytes())); }

std::optional<Grind::Find> Grind::find(std::size_t target, Range tries) const {
  // Making a sieve costs as much as some hundreds of tries.
  constexpr std::uint64_t fewest_sifted = 4096;
  const InstanceFilter watched{.mask = ~coverage_.last_instance()};
  TryValues values = r_values();
  while (tries.count >= fewest_sifted && !chooses_instance_) {
    const std::optional<SievePlan> plan = key_->sieve(values[tries.first], context().targets[target], watched);
    if (!plan) break;
    const Range part{tries.first, std::min(tries.count, SievePlan::numbers - values.low_word(tries.first))};
    if (const std::optional<Find> found = try_sifted(target, part, values, *plan)) return found;
    tries = {part.end(), tries.count - part.count};
  }
  return try_each(target, tries, values);
}

std::optional<Grind::Find> Grind::first_covered(std::size_t target, Rows r, std::size_t count,
                                                Selections& batch) const {
  static_assert(Selections::capacity >= TryValues::batch_size);
  const std::uint64_t last_watched = coverage_.last_instance();
  key_->aim(r, count, context().targets[target], batch);
  if (chooses_instance_) batch.instances.fill(best_instance_);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t instance = batch.instances[i];
    if (instance <= last_watched && !batch.rejected[i] && coverage_.covers(instance, batch.leaves[i]))
      return Find{target, i, instance};
  }
  return std::nullopt;
}

std::optional<Grind::Find> Grind::try_each(std::size_t target, Range tries, TryValues& values) const {
  Selections batch;
  return values.first_success(tries, [&](std::uint64_t first, Rows r, std::size_t count) {
    std::optional<Find> found = first_covered(target, r, count, batch);
    if (found) found->number += first;
    return found;
  });
}

std::optional<Grind::Find> Grind::try_sifted(std::size_t target, Range tries, TryValues& values,
                                             const SievePlan& plan) const {
  // The sieve's number is the try's low word. This is the try whose low word is zero, modulo 2^64.
  const std::uint64_t base = tries.first - values.low_word(tries.first);
  Selections batch;
  std::optional<Find> found;
  context().engine.sift(plan, values.low_word(tries.first), tries.count, [&](std::span<const std::uint32_t> hits) {
    for (std::size_t done = 0; done < hits.size() && !found; done += TryValues::batch_size) {
      const auto part = hits.subspan(done, std::min(TryValues::batch_size, hits.size() - done));
      found = first_covered(target, values.listed(base, part), part.size(), batch);
      if (found) found->number = base + part[found->number];
    }
    return !found;
  });
  return found;
}

void Grind::locate(SourcesByInstance& wanted, const Record& record) const {
  GrindRows::LowBytes low_bytes{};
  for (const auto& [instance, sources] : wanted) low_bytes.at(instance % low_bytes.size()) = true;
  const auto visit = [&](const GrindRows::Batch& batch) {
    for (std::size_t i = 0; i < batch.rows.size(); ++i) {
      const auto instance = wanted.find(batch.instances[i]);
      if (instance == wanted.end()) continue;
      const std::uint64_t number = rows_.query_number(record, batch.rows[i]);
      for (unsigned opening = 0; opening < shape_.k; ++opening) {
        const auto source = instance->second.find({shape_.tree_of(opening), shape_.leaf(batch.leaves[i], opening)});
        if (source != instance->second.end() && number < source->second.number) source->second = {number, opening};
      }
    }
  };
  rows_.read(record, visit, &low_bytes);
}

std::vector<Bytes> Grind::build(std::span<const Find> finds, const Transcript& transcript) const {
  TryValues values = r_values();
  Selections aimed;
  SourcesByInstance sources;
  std::vector<std::vector<const Source*>> recipes;
  for (const Find& found : finds) {
    key_->aim(values({found.number, 1}), 1, context().targets[found.target], aimed);
    auto& parts = recipes.emplace_back();
    for (unsigned opening = 0; opening < shape_.k; ++opening) {
      parts.push_back(&sources[found.choice][{shape_.tree_of(opening), shape_.leaf(aimed.leaves[0], opening)}]);
    }
  }
  transcript.scan([&](const Record& record) { locate(sources, record); });

  // One whole signature of each instance supplies all that is not an opening.
  const auto whole_number = [&](std::uint64_t instance) { return sources.at(instance).begin()->second.number; };
  QueryRows::Wanted wanted;
  for (const auto& [instance, leaves] : sources) {
    for (const auto& [leaf, source] : leaves) {
      if (source.number == Source().number) throw_damaged_record();
      wanted.emplace(source.number, shape_.hypertree_offset());
    }
    wanted[whole_number(instance)] = shape_.signature_bytes;
  }
  const std::map<std::uint64_t, Bytes> fetched = rows_.signatures(wanted, transcript);

  std::vector<Bytes> signatures;
  for (std::size_t i = 0; i < finds.size(); ++i) {
    Bytes& signature = signatures.emplace_back(fetched.at(whole_number(finds[i].choice)));
    std::ranges::copy(values[finds[i].number], signature.begin());
    for (unsigned opening = 0; opening < shape_.k; ++opening) {
      const Source& source = *recipes[i][opening];
      std::copy_n(&fetched.at(source.number)[shape_.offset_of(source.opening)], shape_.opening_bytes,
                  &signature[shape_.offset_of(opening)]);
    }
  }
  return signatures;
}

constinit const AttackKind grind_attack = taking_captures(analysed_attack<grind_facts>(make_attack<Grind, false>));

}  // namespace forsmith
