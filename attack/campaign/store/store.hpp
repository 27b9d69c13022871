#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "attack/campaign/store/connection.hpp"
#include "attack/core/record.hpp"

namespace forsmith {

/// Where a campaign is kept.
struct CampaignAddress {
  RedisAddress redis{};
  std::string name{};
};

/// Throws InputError unless the name is 1 to 200 bytes of printable text.
void check_campaign_name(std::string_view name);

/// What all keys of a campaign start with. The braces put them in one hash slot of a Cluster.
[[nodiscard]] std::string campaign_key_prefix(std::string_view name);

/// The leader's instruction to hand out, as jobs, the query or try numbers that lie below `end`.
struct Order {
  Phase phase = Phase::query;
  std::uint64_t end = 0;
  std::uint64_t largest_job = 0;
};

/// The answer to a member that asks for a job. Only a `fresh` or a `reclaimed` claim has one.
struct Claim {
  enum class Kind : std::uint8_t {
    /// The job was cut from the current order.
    fresh,
    /// Its last holder died, or let it go.
    reclaimed,
    /// The campaign is paused, or all of its order has been handed out.
    idle,
    leaderless,
    /// The definition has changed.
    outdated,
    forged,
    exhausted
  };

  Kind kind = Kind::idle;
  Job job{};
  /// A search may start once this many queries are folded.
  std::uint64_t basis = 0;
};

/// The live members of a campaign, the leader among them, and the sum of their threads.
struct Attendance {
  std::uint64_t workers = 0;
  std::uint64_t threads = 0;
};

/// One thread's access to a campaign's keys. A *member* is a process that works on the campaign.
class CampaignStore {
 public:
  /// A member that has been silent for this long has lost its jobs, and its lead.
  static constexpr std::chrono::milliseconds lease{5000};

  explicit CampaignStore(const CampaignAddress& address);

  /// "campaign 'NAME' in Redis at URL", for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] std::optional<std::string> definition() { return get("definition"); }
  /// Also pauses the campaign, and marks it as running.
  void define(std::string_view text, std::string_view revision);

  /// Takes or renews the lead. Returns zero then, and otherwise what is left of another member's lease.
  [[nodiscard]] std::chrono::milliseconds lead(std::string_view member);
  [[nodiscard]] bool has_leader() { return get("leader").has_value(); }
  /// Gives up the lead. Workers leave unless the status is `running`.
  void resign(std::string_view member, std::string_view status);

  [[nodiscard]] std::uint64_t queries_handed_out();
  /// Pass `nullopt` to pause the campaign. Returns how many jobs have been handed out.
  std::uint64_t publish(const std::optional<Order>& order);

  /// `queries` and `tries` are the sizes that the member wants for a new job of either phase.
  [[nodiscard]] Claim claim(std::string_view member, std::string_view revision, std::uint64_t queries,
                            std::uint64_t tries);
  /// False if the job was already committed.
  bool commit(const Record& record);
  /// Renews the member's lease, and its hold on these jobs.
  Attendance heartbeat(std::string_view member, unsigned threads, std::span<const std::uint64_t> jobs);
  /// Takes the member off the list, and lets others reclaim its jobs at once.
  void leave(std::string_view member);
  [[nodiscard]] std::uint64_t members();

  /// The next few records in order of commit. `position` starts empty, and this moves it on. Throws
  /// Disconnected if a record that was read earlier is gone, as it can be after a failover.
  [[nodiscard]] std::vector<Record> read(std::string& position, std::chrono::milliseconds wait);

  /// Signatures by the number of their target.
  [[nodiscard]] std::map<std::size_t, Bytes> forgeries();
  /// Only those of the targets from `first` up to `first + count`.
  [[nodiscard]] std::map<std::size_t, Bytes> forgeries(std::size_t first, std::size_t count);
  void add_forgeries(const std::map<std::size_t, Bytes>& forgeries);

  [[nodiscard]] std::optional<std::string> summary() { return get("summary"); }
  void set_summary(std::string_view text);

  /// Deletes every key of the campaign.
  void erase();

 private:
  [[nodiscard]] std::string key(std::string_view part) const;
  [[nodiscard]] std::optional<std::string> get(std::string_view part);
  RedisReply run_script(std::string_view script, const RedisConnection::Arguments& arguments);

  RedisConnection redis_;
  std::string prefix_;
  std::string name_;
  std::vector<std::string> script_keys_;
  /// The value of `connections_made` when the reader's position was last known to be in the stream.
  std::uint64_t checked_connection_ = 0;
};

/// Deletes a campaign from Redis, even from one that is full. Returns false if there is none of that name. Waits for
/// the lease of a leader that has died, and throws InputError if the leader is alive.
bool delete_campaign(const CampaignAddress& address);

}  // namespace forsmith
