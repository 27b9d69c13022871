#pragma once

#include <memory>
#include <string>
#include <vector>

#include "schemes/sieve/engine.hpp"

namespace forsmith::opencl {

struct DeviceEntry {
  std::string name;
  bool is_gpu = false;
};

/// The devices of every platform. `opencl:N` is number N of this list. Throws EnvironmentError, with the reason, if
/// there is none.
[[nodiscard]] std::vector<DeviceEntry> list_devices();

/// Throws EnvironmentError if there is no such device, or it cannot be set up.
[[nodiscard]] std::unique_ptr<Device> open_device(std::size_t number);

}  // namespace forsmith::opencl
