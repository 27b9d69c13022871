#pragma once

#include <string>

#include "attack/campaign/definition.hpp"
#include "attack/campaign/request.hpp"
#include "attack/campaign/store/store.hpp"

namespace forsmith {

/// The right to give a campaign's orders, which one run holds at a time. Taking it stores the definition.
class LeaderLease {
 public:
  /// Throws InputError, having changed nothing, if Redis holds a different campaign or another run leads it.
  LeaderLease(CampaignStore& store, const ForgeRequest& request, const Definition& wanted, std::string member);
  LeaderLease(const LeaderLease&) = delete;
  LeaderLease(LeaderLease&&) = delete;
  LeaderLease& operator=(const LeaderLease&) = delete;
  LeaderLease& operator=(LeaderLease&&) = delete;
  ~LeaderLease();

  [[nodiscard]] const std::string& definition_text() const { return text_; }
  /// Whether Redis had no such campaign before.
  [[nodiscard]] bool created_campaign() const { return created_; }
  /// Tells the workers to leave when this run does. Otherwise they wait for the next.
  void close_as(Status status) { closing_ = status; }

 private:
  [[nodiscard]] Definition define(const ForgeRequest& request, const Definition& wanted) const;
  void wait_for_turn(const std::stop_token& stop) const;

  CampaignStore* store_;
  std::string member_;
  std::string text_;
  bool created_ = false;
  Status closing_ = Status::running;
};

}  // namespace forsmith
