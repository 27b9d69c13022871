#include "attack/campaign/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/few_time_key.hpp"
#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/state.hpp"

namespace forsmith {
namespace {

std::string stored_definition(const CampaignAddress& address) {
  CampaignStore store(address);
  std::optional<std::string> text = store.definition();
  if (!text) throw InputError(fmt::format("there is no {}", store.name()));
  return std::move(*text);
}

/// Visits what the folded records disclose, in the order of the queries.
void replay_disclosures(CampaignState& state, const DisclosureVisit& visit) {
  // Records are stored in the order in which their jobs ended.
  std::map<std::uint64_t, Record> early;
  std::uint64_t next = 1;
  state.scan([&](const Record& record) {
    if (record.job.id <= state.tally().jobs) early.emplace(record.job.id, record);
    for (; early.contains(next); early.erase(next++)) {
      if (early[next].job.phase == Phase::query) state.attack().list_disclosures(early[next], visit);
    }
  });
}

std::optional<Bytes> message_behind(const Disclosure& shown, const Definition& definition) {
  if (definition.oracle.capture) return std::nullopt;
  return QueryMessages(definition.oracle.label)[shown.instance ? shown.query : 0];
}

/// Follows what becomes known of one forgery's key, and notes the source of each value that the forgery needs.
class SourceTracer {
 public:
  SourceTracer(const ForgeryRecipe& recipe, const Definition& definition)
      : recipe_(&recipe), definition_(&definition), sources_(recipe.needs.values.size()) {}

  void take(const Disclosure& shown) {
    const Disclosure& needs = recipe_->needs;
    if (shown.layer != needs.layer || (shown.instance != needs.instance && !recipe_->secrets_are_shared)) return;
    ++signatures_;
    const std::uint64_t known_before = known_count_;
    for (const Disclosure::Value& value : shown.values) {
      if (!learn(value)) continue;
      for (std::size_t i = 0; i < sources_.size(); ++i) {
        if (supplies(value, needs.values[i])) {
          sources_[i] = {needs.values[i], value.position, shown.query, message_behind(shown, *definition_)};
        }
      }
    }
    if (known_count_ == known_before) return;
    const auto missing =
        static_cast<std::size_t>(std::ranges::count_if(sources_, [](const auto& one) { return !one; }));
    coverage_.push_back({shown.query + 1, sources_.size() - missing,
                         static_cast<double>(known_count_) / static_cast<double>(recipe_->rows * recipe_->positions)});
  }

  void write_into(Explanation& explanation) const {
    for (const std::optional<ValueSource>& source : sources_) {
      if (!source) throw EnvironmentError("the campaign's records do not account for every part of the forgery");
      explanation.sources.push_back(*source);
    }
    explanation.signatures_on_key = signatures_;
    for (const auto& [row, position] : known_) explanation.known.push_back({row, position});
    constexpr std::size_t usual_points = 200;
    const std::size_t stride = coverage_.size() / usual_points + 1;
    for (std::size_t i = 0; i < coverage_.size(); ++i) {
      if (i % stride == 0 || i + 1 == coverage_.size() || coverage_[i].needed_known > coverage_[i - 1].needed_known) {
        explanation.coverage.push_back(coverage_[i]);
      }
    }
  }

 private:
  [[nodiscard]] bool has_chains() const { return recipe_->needs.kind == Disclosure::Kind::chains; }

  [[nodiscard]] bool supplies(const Disclosure::Value& shown, const Disclosure::Value& needed) const {
    return shown.row == needed.row &&
           (has_chains() ? shown.position <= needed.position : shown.position == needed.position);
  }

  /// Returns whether the value tells anything new.
  bool learn(const Disclosure::Value& value) {
    std::uint64_t gained = 1;
    if (has_chains()) {
      // A chain has one entry, its earliest step, and an attack starts from that one.
      const auto earliest = known_.lower_bound({value.row, 0});
      const bool is_known = earliest != known_.end() && earliest->first == value.row;
      if (is_known && earliest->second <= value.position) return false;
      gained = (is_known ? earliest->second : recipe_->positions) - value.position;
      if (is_known) known_.erase(earliest);
    }
    if (!known_.emplace(value.row, value.position).second) return false;
    known_count_ += gained;
    return true;
  }

  const ForgeryRecipe* recipe_;
  const Definition* definition_;
  std::vector<std::optional<ValueSource>> sources_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> known_;
  std::uint64_t known_count_ = 0;
  std::uint64_t signatures_ = 0;
  std::vector<CoveragePoint> coverage_;
};

/// Picks out the signatures in which a WOTS+ key that has signed before shows an earlier node of some chain.
class ChainReuseFilter {
 public:
  bool gains(const Disclosure& shown) {
    const auto [place, is_first] = earliest_.try_emplace({shown.layer, shown.instance.value_or(0)});
    Bytes& steps = place->second;
    bool has_gained = false;
    for (const Disclosure::Value& value : shown.values) {
      // A step is below w, which is at most 256.
      steps.resize(std::max<std::size_t>(steps.size(), value.row + 1), 255);
      if (value.position >= steps[value.row]) continue;
      steps[value.row] = static_cast<std::uint8_t>(value.position);
      has_gained = true;
    }
    return has_gained && !is_first;
  }

 private:
  std::map<std::pair<unsigned, InstanceNumber>, Bytes> earliest_;
};

}  // namespace

Explanation explain_forgery(const CampaignAddress& address, std::size_t target, Backend backend) {
  CampaignState state(address, stored_definition(address), backend);
  const Definition& definition = state.definition();
  if (target < 1 || target > definition.targets.size()) {
    throw InputError(fmt::format("`target` is {}, but the campaign's are 1 to {}", target, definition.targets.size()));
  }
  CampaignStore store(address);
  std::map<std::size_t, Bytes> stored = store.forgeries(target - 1, 1);
  if (stored.empty()) throw InputError(fmt::format("target {} of the campaign has not been forged", target));
  Explanation explanation{.campaign = campaign_status(address, 0),
                          .target = target,
                          .forgery = {definition.targets[target - 1], std::move(stored.begin()->second)}};
  const Bytes& signature = explanation.forgery.signature;
  if (!state.scheme().verify(definition.oracle.public_key, explanation.forgery.message, signature)) {
    throw_damaged(store.name(), "the forgery does not verify");
  }

  while (state.advance({})) continue;
  std::optional<ForgeryRecipe> recipe = state.attack().recipe(target - 1, signature);
  if (!recipe) {
    throw InputError(
        fmt::format("the attack '{}' keeps no record of signatures that would explain a forgery", definition.attack));
  }
  explanation.recipe = std::move(*recipe);
  if (has_few_time_keys(state.scheme())) {
    explanation.randomizer = to_bytes(ByteView(signature).first(few_time_shape(state.scheme()).randomizer_bytes()));
  }
  SourceTracer tracer(explanation.recipe, definition);
  replay_disclosures(state, [&](const Disclosure& shown) { tracer.take(shown); });
  tracer.write_into(explanation);
  return explanation;
}

CollisionList list_collisions(const CampaignAddress& address, std::size_t most, Backend backend) {
  CampaignState state(address, stored_definition(address), backend);
  while (state.advance({})) continue;
  CollisionList list;
  ChainReuseFilter reuses;
  replay_disclosures(state, [&](const Disclosure& shown) {
    if (shown.kind == Disclosure::Kind::chains && !reuses.gains(shown)) return;
    if (++list.total <= most) list.first.push_back({shown, message_behind(shown, state.definition())});
  });
  return list;
}

}  // namespace forsmith
