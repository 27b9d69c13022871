#include "attack/campaign/leader_lease.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "attack/campaign/memory.hpp"
#include "attack/campaign/state.hpp"
#include "attack/campaign/store/suitability.hpp"
#include "schemes/catalogue.hpp"
#include "support/clock.hpp"

namespace forsmith {
namespace {

/// The most that a new campaign is predicted to store.
double bytes_in_redis(const Definition& definition, const ForgeRequest& request) {
  const auto scheme = make_scheme(definition.scheme, request.backend);
  const AttackSetting setting = begun_setting(*scheme, definition, request);
  const MemoryShares shares = share_memory(*scheme, definition, request.limits);
  return forecast_campaign(*scheme, definition, setting, request.limits).memory_bytes - shares.program - shares.batch;
}

}  // namespace

LeaderLease::LeaderLease(CampaignStore& store, const ForgeRequest& request, const Definition& wanted,
                         std::string member)
    : store_(&store), member_(std::move(member)) {
  const std::optional<std::string> before = store.definition();
  Definition definition = define(request, wanted);
  wait_for_turn(request.supervision.stop);
  const std::optional<std::string> after = store.definition();
  created_ = !after;
  if (after != before) definition = define(request, wanted);
  if (created_ && request.redis && request.campaign) {
    try {
      check_redis_room({*request.redis, *request.campaign}, bytes_in_redis(definition, request));
    } catch (const InputError&) {
      store.resign(member_, status_name(Status::running));
      throw;
    }
  }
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

Definition LeaderLease::define(const ForgeRequest& request, const Definition& wanted) const {
  const auto scheme = make_scheme(wanted.scheme, request.backend);
  if (const std::optional<std::string> text = store_->definition()) {
    Definition definition = resumed(parse_definition(*text, store_->name()), wanted, "the " + store_->name());
    static_cast<void>(
        forecast_campaign(*scheme, definition, begun_setting(*scheme, definition, request), request.limits));
    const auto asked = QueryMessages(definition.oracle.label).first_among(definition.targets);
    if (asked && *asked < store_->queries_handed_out()) {
      throw InputError(fmt::format("the message {} cannot be forged: it was query {} of this campaign",
                                   to_hex(QueryMessages(definition.oracle.label)[*asked]), *asked));
    }
    return definition;
  }
  Definition definition = wanted;
  AttackSetting setting = campaign_setting(*scheme, wanted, request);
  Forecast forecast = forecast_campaign(*scheme, wanted, setting, request.limits);
  if (forecast.tries > hopeless_search_tries && request.limits.max_queries) {
    // The choice of watched instances is final, and this campaign can forge only if its limit is raised.
    setting.max_queries = AttackSetting().max_queries;
    const Forecast unlimited = forecast_campaign(*scheme, wanted, setting, request.limits);
    forecast.watched_bits = unlimited.watched_bits;
    forecast.short_rows = unlimited.short_rows;
  }
  definition.watched_bits = std::max(wanted.watched_bits, forecast.watched_bits);
  definition.short_rows = forecast.short_rows;
  definition.oracle.label = QueryMessages::label_avoiding(definition.targets, 16 * forecast.most_queries);
  return definition;
}

void LeaderLease::wait_for_turn(const std::stop_token& stop) const {
  // A dead run's lease only shrinks, so one that grows is being renewed.
  auto shortest = std::chrono::milliseconds::max();
  for (auto left = store_->lead(member_); left.count() > 0; left = store_->lead(member_)) {
    if (left > shortest)
      throw InputError(fmt::format("another forge is running the {}; join it as a worker", store_->name()));
    if (stop.stop_requested()) throw Interrupted();
    shortest = left;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace forsmith
