#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace forsmith::oracle {

/// A mutex that is granted in the order of asking, so that one client's long request does not starve another.
class FairMutex {
 public:
  void lock() {
    std::unique_lock guard(mutex_);
    turn_changed_.wait(guard, [this, ticket = tickets_++] { return turn_ == ticket; });
  }
  void unlock() {
    const std::scoped_lock guard(mutex_);
    ++turn_;
    turn_changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::uint64_t tickets_ = 0;
  std::uint64_t turn_ = 0;
};

}  // namespace forsmith::oracle
