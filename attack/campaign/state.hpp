#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <string>

#include "attack/campaign/definition.hpp"
#include "attack/campaign/store/store.hpp"
#include "attack/campaign/tally.hpp"
#include "attack/registry.hpp"

namespace forsmith {

/// One process's copy of a campaign. It folds records in the order of their jobs, whatever order they were committed
/// in, so that a seed gives one outcome on any number of threads and machines.
class CampaignState {
 public:
  /// `text` is the definition as it is stored.
  CampaignState(CampaignAddress address, std::string_view text, Backend backend, const Engine& engine = {});

  [[nodiscard]] static std::string revision_of(std::string_view text);

  [[nodiscard]] const CampaignAddress& address() const { return address_; }
  [[nodiscard]] const Definition& definition() const { return definition_; }
  [[nodiscard]] const std::string& revision() const { return revision_; }
  [[nodiscard]] const Scheme& scheme() const { return *scheme_; }
  [[nodiscard]] Attack& attack() const { return *attack_; }
  /// The query number that comes next. Safe from any thread, like the above.
  [[nodiscard]] std::uint64_t query_end() const { return query_end_; }

  /// Folds some more records, waiting this long for any. False if there were none.
  bool advance(std::chrono::milliseconds wait);
  [[nodiscard]] const Tally& tally() const { return tally_; }
  void scan(const Transcript::Visit& visit);

 private:
  void fold(const Record& record);

  CampaignAddress address_;
  CampaignStore store_;
  Definition definition_;
  std::string revision_;
  std::unique_ptr<Scheme> scheme_;
  std::unique_ptr<Attack> attack_;
  std::string position_;
  std::map<std::uint64_t, Record> early_;
  Tally tally_;
  std::atomic<std::uint64_t> query_end_ = 0;
};

}  // namespace forsmith
