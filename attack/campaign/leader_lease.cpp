#include "attack/campaign/leader_lease.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "attack/campaign/prediction.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith {

LeaderLease::LeaderLease(CampaignStore& store, const CampaignOptions& options, std::string member)
    : store_(&store), member_(std::move(member)) {
  const std::optional<std::string> before = store.definition();
  Definition definition = define(options);
  wait_for_turn();
  if (store.definition() != before) definition = define(options);
  text_ = to_json_object(definition).dump();
  store.define(text_, CampaignState::revision_of(text_));
}

LeaderLease::~LeaderLease() {
  try {
    store_->resign(member_, status_name(closing_));
    // A private Redis is about to stop, and workers should hear first that the campaign is over.
    const auto deadline = Clock::now() + std::chrono::seconds(1);
    while (closing_ != Status::running && store_->members() > 0 && Clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  } catch (const EnvironmentError&) {  // NOLINT(bugprone-empty-catch): the lease runs out instead
  }
}

Definition LeaderLease::define(const CampaignOptions& options) const {
  const auto scheme = make_scheme(options.wanted.scheme, options.backend);
  const AttackKind& kind = find_attack(options.wanted.attack, *scheme);
  AttackSetting setting = attack_setting(options.wanted, options.limits, options.foreign_oracle);
  if (const std::optional<std::string> text = store_->definition()) {
    Definition definition = resumed(parse_definition(*text, store_->name()), options.wanted, "the " + store_->name());
    setting.watched_bits = definition.watched_bits;
    static_cast<void>(forecast_within_memory(*scheme, kind, setting));
    const auto asked = QueryMessages(definition.oracle.label).first_among(definition.targets);
    if (asked && *asked < store_->queries_handed_out()) {
      throw InputError(fmt::format("the message {} cannot be forged: it was query {} of this campaign",
                                   to_hex(QueryMessages(definition.oracle.label)[*asked]), *asked));
    }
    return definition;
  }
  Definition definition = options.wanted;
  const Forecast forecast = forecast_within_memory(*scheme, kind, setting);
  definition.watched_bits = forecast.watched_bits;
  definition.oracle.label = QueryMessages::label_avoiding(definition.targets, 16 * forecast.most_queries);
  return definition;
}

void LeaderLease::wait_for_turn() const {
  // A dead run's lease only shrinks, so one that grows is being renewed.
  auto shortest = std::chrono::milliseconds::max();
  for (auto left = store_->lead(member_); left.count() > 0; left = store_->lead(member_)) {
    if (left > shortest)
      throw InputError(fmt::format("another forge is running the {}; join it with 'worker'", store_->name()));
    shortest = left;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace forsmith
