#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "attack/campaign/result.hpp"
#include "attack/campaign/state.hpp"

namespace forsmith {

/// The campaign is no longer as this process read it, so it must start over as after a lost connection.
class Outdated : public TransientError {
 public:
  using TransientError::TransientError;
};

struct WorkerPoolOptions {
  std::string member;
  unsigned threads = 1;
  /// Whether the heartbeat also renews the lead.
  bool leads = false;
  /// The campaign's terms, with the replicas that this process can reach.
  OracleTerms oracle{};
  /// Called, from any thread, for each job that this pool was the first to commit.
  std::function<void(const Record&)> on_commit{};
  /// Raised whenever the pool does a job, or finds that the campaign has no leader; see `ride_out_restarts`. It is
  /// required, and must outlive the pool.
  std::atomic<std::uint64_t>* signs_of_health = nullptr;
};

/// One process's threads, each of which claims a job, does it and commits it, and the heartbeat that keeps their jobs
/// from being reclaimed. When it goes, it drops the jobs in hand for others to take.
class WorkerPool {
 public:
  WorkerPool(const CampaignState& state, WorkerPoolOptions options);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool(WorkerPool&&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  WorkerPool& operator=(WorkerPool&&) = delete;
  ~WorkerPool();

  /// Starts the threads that do jobs. The heartbeat runs from the constructor on.
  void start();
  /// Claims no more, and waits this long for the jobs in hand.
  void finish(std::chrono::milliseconds patience);
  /// Cuts short the wait of idle threads.
  void wake();

  /// Rethrows the first failure of any thread.
  void check();
  /// Whether a thread has claimed a search job, which waits until the state has folded the records of the queries.
  [[nodiscard]] bool has_come_to_search() const { return has_come_to_search_; }
  [[nodiscard]] Attendance attendance();
  /// How the campaign ended, once a thread has heard of it.
  [[nodiscard]] std::optional<Status> ending();

 private:
  void guarded(const std::function<void()>& task);
  void beat();
  void work();
  /// Notes what the claim says, and lists its job for the heartbeat. Returns false if it has no job.
  bool take_up(const Claim& claim);
  [[nodiscard]] Record perform(const Claim& claim, OracleLink* oracle);
  void rest(std::chrono::microseconds time);

  const CampaignState* state_;
  WorkerPoolOptions options_;
  CampaignStore store_;
  std::stop_source abort_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::set<std::uint64_t> held_;
  Attendance attendance_;
  std::optional<Status> ending_;
  std::exception_ptr failure_;
  std::atomic<bool> finishing_ = false;
  std::atomic<bool> has_come_to_search_ = false;
  bool working_ = false;

  std::thread heartbeat_;
  std::thread threads_;
};

}  // namespace forsmith
