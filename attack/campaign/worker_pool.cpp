#include "attack/campaign/worker_pool.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/parallel.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

using namespace std::chrono_literals;

/// The size of the jobs that a thread asks for. It starts small, so that a slow oracle is not flooded, and grows until
/// a job takes half a second.
class JobSize {
 public:
  explicit JobSize(double first) : size_(first) {}

  [[nodiscard]] std::uint64_t get() const { return static_cast<std::uint64_t>(size_); }

  void learn(const Record& record) {
    constexpr double wanted_microseconds = 500'000;
    constexpr double largest = 0x1p31;
    const auto count = static_cast<double>(record.job.range.count);
    const double fitting = count * wanted_microseconds / static_cast<double>(record.microseconds + 1);
    // A job that was cut short and ended quickly says nothing against a larger one.
    size_ = fitting < count ? std::max(1.0, fitting) : std::clamp(std::min(fitting, 16 * count), size_, largest);
  }

 private:
  double size_;
};

}  // namespace

WorkerPool::WorkerPool(const CampaignState& state, WorkerPoolOptions options)
    : state_(&state), options_(std::move(options)), store_(state.address()) {
  // What this member held before a crash need not wait for its lease to run out.
  store_.leave(options_.member);
  attendance_ = store_.heartbeat(options_.member, options_.threads, {});
  heartbeat_ = std::thread([this] { guarded([this] { beat(); }); });
}

WorkerPool::~WorkerPool() {
  finish({});
  abort_.request_stop();
  wake();
  if (threads_.joinable()) threads_.join();
  heartbeat_.join();
  try {
    store_.leave(options_.member);
  } catch (const EnvironmentError&) {  // NOLINT(bugprone-empty-catch): the lease runs out instead
  }
}

void WorkerPool::start() {
  working_ = true;
  threads_ = std::thread([this] {
    set_thread_count(options_.threads);
    parallel_for(options_.threads, [this](std::size_t /*thread*/) { guarded([this] { work(); }); });
    const std::scoped_lock lock(mutex_);
    working_ = false;
    changed_.notify_all();
  });
}

void WorkerPool::finish(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  finishing_ = true;
  changed_.notify_all();
  changed_.wait_for(lock, patience, [this] { return !working_; });
}

void WorkerPool::wake() {
  const std::scoped_lock lock(mutex_);
  changed_.notify_all();
}

void WorkerPool::check() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

Attendance WorkerPool::attendance() {
  const std::scoped_lock lock(mutex_);
  return attendance_;
}

std::optional<Status> WorkerPool::ending() {
  const std::scoped_lock lock(mutex_);
  return ending_;
}

void WorkerPool::guarded(const std::function<void()>& task) {
  try {
    task();
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    finishing_ = true;
  }
}

void WorkerPool::beat() {
  while (true) {
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, 1s, [this] { return abort_.stop_requested(); })) return;
    const std::vector<std::uint64_t> jobs(held_.begin(), held_.end());
    lock.unlock();
    if (options_.leads && store_.lead(options_.member) != 0ms) {
      throw EnvironmentError(fmt::format("another forge has taken over the {}", store_.name()));
    }
    const Attendance attendance = store_.heartbeat(options_.member, options_.threads, jobs);
    lock.lock();
    attendance_ = attendance;
  }
}

void WorkerPool::work() {
  const WorkWatch watch({.stop = abort_.get_token()});
  CampaignStore store(state_->address());
  const OracleTerms& terms = options_.oracle;
  // A search needs no oracle, so a worker that joins one need not reach it. But a job that cannot be asked again
  // cannot be given back either, so none is claimed before such an oracle answers.
  std::optional<OracleLink> oracle;
  if (!terms.can_ask_again()) oracle.emplace(state_->scheme(), terms, abort_.get_token());
  JobSize queries(2);
  // A search job makes its tries for every target.
  JobSize tries(std::clamp(4096.0 / static_cast<double>(state_->definition().targets.size()), 1.0, 256.0));
  for (auto pause = 250us; !finishing_;) {
    const Claim claim = store.claim(options_.member, state_->revision(), queries.get(), tries.get());
    if (!take_up(claim)) {
      rest(pause = std::min<std::chrono::microseconds>(pause * 3 / 2, 50ms));
      continue;
    }
    pause = 250us;
    if (claim.job.phase == Phase::query && !oracle) oracle.emplace(state_->scheme(), terms, abort_.get_token());
    const Record record = perform(claim, oracle ? &*oracle : nullptr);
    if (store.commit(record) && options_.on_commit) options_.on_commit(record);
    if (!record.is_lost()) {
      ++*options_.signs_of_health;
      (claim.job.phase == Phase::query ? queries : tries).learn(record);
    }
    const std::scoped_lock lock(mutex_);
    held_.erase(claim.job.id);
  }
}

bool WorkerPool::take_up(const Claim& claim) {
  using enum Claim::Kind;
  if (claim.kind == outdated) throw Outdated(fmt::format("the {} has changed or gone", store_.name()));
  if (claim.kind == leaderless) ++*options_.signs_of_health;
  const std::scoped_lock lock(mutex_);
  if (claim.kind == forged || claim.kind == exhausted)
    ending_ = claim.kind == forged ? Status::forged : Status::exhausted;
  if (claim.job.id != 0) held_.insert(claim.job.id);
  return claim.job.id != 0;
}

Record WorkerPool::perform(const Claim& claim, OracleLink* oracle) {
  Record record{.job = claim.job};
  if (claim.job.phase == Phase::query && claim.kind == Claim::Kind::reclaimed && !options_.oracle.can_ask_again()) {
    // Its signatures may have been given and lost. Asking again could pass the limit on queries.
    record.work = claim.job.range.count;
    return record;
  }
  if (claim.job.phase == Phase::search) has_come_to_search_ = true;
  while (claim.job.phase == Phase::search && state_->query_end() < claim.basis) {
    if (abort_.stop_requested()) throw Interrupted();
    rest(1ms);
  }
  const auto began = Clock::now();
  if (claim.job.phase == Phase::query) {
    oracle->begin(record);
    record.data = state_->attack().query(*oracle, claim.job.range);
  } else {
    state_->attack().search(record);
  }
  record.microseconds = static_cast<std::uint64_t>((Clock::now() - began) / 1us) + 1;
  return record;
}

void WorkerPool::rest(std::chrono::microseconds time) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, time);
}

}  // namespace forsmith
