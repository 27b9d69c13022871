#include "schemes/sieve/device_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schemes/kernels/opencl/devices.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::string_view numbered_device = "opencl:";

std::optional<std::size_t> first_gpu(const std::vector<opencl::DeviceEntry>& devices) {
  const auto found = std::ranges::find_if(devices, &opencl::DeviceEntry::is_gpu);
  return found == devices.end() ? std::nullopt : std::optional<std::size_t>(found - devices.begin());
}

std::unique_ptr<Device> open_any_gpu() {
  std::optional<std::size_t> number;
  try {
    number = first_gpu(opencl::list_devices());
  } catch (const EnvironmentError&) {  // NOLINT(bugprone-empty-catch): most machines have no OpenCL, which is no fault
  }
  return number ? opencl::open_device(*number) : nullptr;
}

}  // namespace

std::string parse_device(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  const std::vector<std::string> plain = {"cpu", "auto", "opencl"};
  if (std::ranges::count(plain, name) != 0) return name;
  if (!name.starts_with(numbered_device)) {
    throw InputError(
        fmt::format("'{}' is not cpu, auto, opencl or opencl:N{}", printable(text), did_you_mean(name, plain)));
  }
  return fmt::format("{}{}", numbered_device, parse_count_between(name.substr(numbered_device.size()), 0, 4095));
}

Engine open_engine(std::string_view device, Engine::Warn warn) {
  const std::string choice = parse_device(device);
  if (choice == "cpu") return {};
  if (choice == "auto") return Engine::on_demand(open_any_gpu, std::move(warn), choice);
  const std::size_t number = choice == "opencl" ? first_gpu(opencl::list_devices()).value_or(0)
                                                : std::stoul(choice.substr(numbered_device.size()));
  return {opencl::open_device(number), std::move(warn), choice};
}

}  // namespace forsmith
