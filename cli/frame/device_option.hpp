#pragma once

#include <string>

#include "cli/frame/options.hpp"
#include "cli/frame/output.hpp"
#include "schemes/sieve/device_choice.hpp"

namespace forsmith::cli {

class DeviceOption {
 public:
  void declare(Options& options) {
    options
        .add("--device NAME", choice_, parse_device,
             "cpu, auto, opencl or opencl:N (default: auto, a GPU if there is one)")
        .suggests({"cpu", "auto", "opencl"});
  }

  [[nodiscard]] Engine open() const {
    return open_engine(choice_, [](const std::string& line) { print_warning(line); });
  }

 private:
  std::string choice_ = "auto";
};

}  // namespace forsmith::cli
