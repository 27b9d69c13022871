#include "schemes/sieve/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <optional>

#include "support/clock.hpp"
#include "support/errors.hpp"

namespace forsmith {
namespace {

constexpr std::uint64_t processor_slice = std::uint64_t{1} << 16U;

}  // namespace

class Engine::CheckedDevice {
 public:
  CheckedDevice(std::function<std::unique_ptr<Device>()> open, Warn warn)
      : open_(std::move(open)), warn_(std::move(warn)) {}

  void wake() {
    std::call_once(opened_, [this] {
      try {
        device_ = open_();
        is_working_ = device_ != nullptr;
      } catch (const EnvironmentError& error) {
        give_up("the GPU", error.what());
      }
    });
  }
  /// Loading a driver and compiling for it take seconds, which a short campaign would not win back.
  void wake_if_busy(std::uint64_t count) {
    constexpr std::uint64_t worthwhile = std::uint64_t{1} << 27U;
    const std::uint64_t asked = asked_ += count;
    if (asked >= worthwhile) wake();
  }

  [[nodiscard]] std::string name() const { return is_working_ ? device_->name() : "cpu"; }
  [[nodiscard]] std::uint64_t sifted() const { return sifted_; }
  [[nodiscard]] std::string failure() {
    const std::scoped_lock lock(count_mutex_);
    return failure_;
  }

  /// Whether the device takes the plan, and gives the processor's answers on a sample of it.
  bool passes_sample(const SievePlan& plan, std::uint32_t first) {
    constexpr std::uint32_t sample = 1024;
    if (!is_working_ || !device_->takes(plan)) return false;
    const SievePlan loose = plan.loosened();
    const std::uint32_t start = first / sample * sample;
    return succeeds([&] {
      if (launch(loose, start, sample) != loose.sift(start, sample)) throw EnvironmentError("it gave a wrong answer");
    });
  }

  [[nodiscard]] std::uint64_t slice(const SievePlan& plan) const {
    return std::min(slice_.load(), static_cast<std::uint64_t>(Device::most_hits / 2.0 / plan.share()));
  }

  /// Nothing if the device has failed.
  std::optional<std::vector<std::uint32_t>> sift(const SievePlan& plan, std::uint32_t first, std::size_t count) {
    std::vector<std::uint32_t> hits;
    const bool is_sound = succeeds([&] {
      hits = launch(plan, first, count);
      const bool is_outside = !hits.empty() && (hits.front() < first || hits.back() - first >= count);
      if (is_outside || std::ranges::adjacent_find(hits) != hits.end() || plan.passing(hits) != hits) {
        throw EnvironmentError("it reported a hit that is none");
      }
      require_enough(static_cast<double>(hits.size()), plan.share() * static_cast<double>(count));
    });
    if (!is_sound) return std::nullopt;
    sifted_ += count;
    return hits;
  }

 private:
  std::vector<std::uint32_t> launch(const SievePlan& plan, std::uint32_t first, std::size_t count) {
    // Long enough to hide the cost of a launch, and short enough for a display's watchdog and for Ctrl-C.
    constexpr std::chrono::milliseconds wanted{20};
    constexpr std::uint64_t largest = std::uint64_t{1} << 30U;
    std::unique_lock lock(mutex_);
    const auto began = Clock::now();
    std::vector<std::uint32_t> hits = device_->sift(plan, first, count);
    if (count >= slice_ && Clock::now() - began < wanted) slice_ = std::min(2 * slice_, largest);
    lock.unlock();
    std::ranges::sort(hits);
    return hits;
  }

  /// A hit that is missed cannot be seen, but a shortfall of many can: see `is_shortfall`.
  void require_enough(double hits, double expected) {
    const std::scoped_lock lock(count_mutex_);
    hits_ += hits;
    expected_hits_ += expected;
    if (is_shortfall(hits, expected) || is_shortfall(hits_, expected_hits_)) throw EnvironmentError("it missed hits");
  }

  bool succeeds(const std::function<void()>& work) {
    if (!is_working_) return false;
    try {
      work();
      return true;
    } catch (const EnvironmentError& error) {
      if (is_working_.exchange(false)) give_up(device_->name(), error.what());
      return false;
    }
  }

  void give_up(std::string_view name, std::string_view cause) {
    const std::string line = fmt::format("the processor takes over from {}: {}", name, cause);
    if (warn_) warn_(line);
    const std::scoped_lock lock(count_mutex_);
    failure_ = line;
  }

  std::function<std::unique_ptr<Device>()> open_;
  Warn warn_;
  std::once_flag opened_;
  std::atomic<std::uint64_t> asked_ = 0;
  std::unique_ptr<Device> device_;
  std::mutex mutex_;
  std::atomic<bool> is_working_ = false;
  std::atomic<std::uint64_t> slice_ = processor_slice;
  std::atomic<std::uint64_t> sifted_ = 0;
  std::mutex count_mutex_;
  std::string failure_;
  double hits_ = 0;
  double expected_hits_ = 0;
};

Engine::Engine(std::unique_ptr<Device> device, Warn warn, std::string choice)
    : Engine(on_demand([&device] { return std::move(device); }, std::move(warn), std::move(choice))) {
  wake();
}

Engine Engine::on_demand(std::function<std::unique_ptr<Device>()> open, Warn warn, std::string choice) {
  Engine engine;
  engine.device_ = std::make_shared<CheckedDevice>(std::move(open), std::move(warn));
  engine.choice_ = std::move(choice);
  return engine;
}

void Engine::wake() const {
  if (device_) device_->wake();
}

bool Engine::sift(const SievePlan& plan, std::uint64_t first, std::uint64_t count, const Visit& visit) const {
  if (device_) device_->wake_if_busy(count);
  bool uses_device = device_ && device_->passes_sample(plan, static_cast<std::uint32_t>(first));
  for (const std::uint64_t end = first + count; first < end;) {
    const auto start = static_cast<std::uint32_t>(first);
    const std::uint64_t slice = std::min(end - first, uses_device ? device_->slice(plan) : processor_slice);
    const auto hits = uses_device ? device_->sift(plan, start, slice) : plan.sift(start, slice);
    if (!hits) {
      uses_device = false;
      continue;
    }
    if (!visit(*hits)) return false;
    first += slice;
  }
  return true;
}

std::string Engine::name() const { return device_ ? device_->name() : "cpu"; }

std::string Engine::failure() const { return device_ ? device_->failure() : ""; }

std::uint64_t Engine::sifted_on_device() const { return device_ ? device_->sifted() : 0; }

}  // namespace forsmith
