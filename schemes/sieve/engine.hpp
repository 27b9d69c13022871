#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "schemes/sieve/plan.hpp"
#include "support/interface.hpp"

namespace forsmith {

/// Hardware beside the processor that runs sieves. Its answers are not trusted.
class Device : public Interface {
 public:
  /// A launch has room for this many hits.
  static constexpr std::size_t most_hits = std::size_t{1} << 18U;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual bool takes(const SievePlan& plan) const = 0;
  /// As `SievePlan::sift`, but in any order. One thread calls it at a time. Throws EnvironmentError if the device
  /// fails.
  [[nodiscard]] virtual std::vector<std::uint32_t> sift(const SievePlan& plan, std::uint32_t first,
                                                        std::size_t count) = 0;
};

/// Runs sieves on the processor, or on a device for as long as that works. Copies share the device, and any number of
/// threads may use them.
///
/// A device must match the processor on a sample of each plan, the processor confirms each of its hits, and it must
/// find about as many as chance would. If it does not, or fails, the processor does that range again and all later
/// ones.
class Engine {
 public:
  using Warn = std::function<void(const std::string&)>;
  /// Is given the hits of one slice of a range, in rising order, and returns whether to go on.
  using Visit = std::function<bool(std::span<const std::uint32_t> hits)>;

  Engine() = default;
  /// `warn` is told once why the processor took over. `choice` is the `--device` that gives another process the same.
  Engine(std::unique_ptr<Device> device, Warn warn, std::string choice = "cpu");
  /// Calls `open`, which may give no device, once the processor has sifted for some seconds or `wake` is called.
  [[nodiscard]] static Engine on_demand(std::function<std::unique_ptr<Device>()> open, Warn warn, std::string choice);
  void wake() const;

  /// Sifts a range in slices of some milliseconds. Returns false if `visit` did. The last number is below 2^32.
  bool sift(const SievePlan& plan, std::uint64_t first, std::uint64_t count, const Visit& visit) const;

  /// The name of the device that is in use, or "cpu".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] const std::string& choice() const { return choice_; }
  /// Why the processor took over, or nothing.
  [[nodiscard]] std::string failure() const;
  /// How many candidates the device has sifted.
  [[nodiscard]] std::uint64_t sifted_on_device() const;

 private:
  class CheckedDevice;
  std::shared_ptr<CheckedDevice> device_;
  std::string choice_ = "cpu";
};

}  // namespace forsmith
