#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/frame/command.hpp"
#include "cli/frame/output.hpp"
#include "schemes/kernels/opencl/devices.hpp"
#include "schemes/sieve/device_choice.hpp"
#include "schemes/sphincs_plus/sieve_rate.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

class DevicesCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("--hash NAME", hash_, parse_hash, "Time only sha2, shake, ascon or haraka")
        .suggests({"sha2", "shake", "ascon", "haraka"});
    options.add("--time T", seconds_, parse_seconds, "For each figure (default: 0.3s)");
  }

  Exit run(const Invocation& invocation) override {
    if (seconds_ <= 0 || seconds_ > 60) throw InputError("--time must be above 0 and at most 60s");
    std::vector<opencl::DeviceEntry> entries;
    std::string why_none;
    try {
      entries = opencl::list_devices();
    } catch (const EnvironmentError& error) {
      why_none = error.what();
    }
    const bool has_gpu = std::ranges::any_of(entries, &opencl::DeviceEntry::is_gpu);
    describe("cpu", fmt::format("the processor, on {} threads", thread_count()), false, !has_gpu, invocation);
    for (std::size_t number = 0; number < entries.size(); ++number) {
      const bool is_first_gpu =
          &entries[number] == std::to_address(std::ranges::find_if(entries, &opencl::DeviceEntry::is_gpu));
      describe(fmt::format("opencl:{}", number), entries[number].name, entries[number].is_gpu, is_first_gpu,
               invocation);
    }
    if (!why_none.empty()) names_.add({"opencl", why_none});
    invocation.print(
        {{"devices", devices_}, {"opencl_error", why_none.empty() ? Json() : Json(why_none)}},
        fmt::format("{}\nMeasured now, for each second, on the 128f sets:\n{}", names_.text(), rates_.text()));
    return Exit::yes;
  }

 private:
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> timed_sets = {
      {{"sha2", "slh-dsa-sha2-128f"},
       {"shake", "slh-dsa-shake-128f"},
       {"ascon", "sphincs+-ascon-128f"},
       {"haraka", "sphincs+-haraka-128f"}}};

  static std::string parse_hash(const std::string& text) {
    for (const auto& [hash, spec] : timed_sets) {
      if (hash == lower_case(text)) return std::string(hash);
    }
    throw InputError(fmt::format("'{}' is not sha2, shake, ascon or haraka", printable(text)));
  }

  void describe(const std::string& device, const std::string& name, bool is_gpu, bool is_auto,
                const Invocation& invocation) {
    Json rates = Json::object();
    std::string failure;
    try {
      const Engine engine = open_engine(device);
      for (const auto& [hash, spec] : timed_sets) {
        if (hash_.value_or(std::string(hash)) != hash || !failure.empty()) continue;
        const auto measured = sphincs_plus::measure_sieves(fmt::format("{}:h=33,d=11", spec), invocation.backend,
                                                           engine, std::chrono::duration<double>(seconds_));
        failure = engine.failure();
        if (!measured) continue;
        rates[hash] = {{"queries", measured->queries}, {"tries", measured->tries}, {"hash_calls", measured->calls}};
        rates_.add({device, std::string(hash), format_count(std::round(measured->queries)),
                    format_count(std::round(measured->tries)), format_count(std::round(measured->calls))});
      }
    } catch (const EnvironmentError& error) {
      failure = error.what();
    }
    names_.add({device, name + (is_auto ? "; auto takes this" : "")});
    if (!failure.empty()) names_.add({"", failure});
    devices_.push_back({{"device", device},
                        {"name", name},
                        {"gpu", is_gpu},
                        {"auto", is_auto},
                        {"per_second", rates},
                        {"error", failure.empty() ? Json() : Json(failure)}});
  }

  std::optional<std::string> hash_;
  double seconds_ = 0.3;
  Json devices_ = Json::array();
  Table names_;
  Table rates_{{"device", "hash", "queries", "tries", "hash calls"}};
};

const Registration<DevicesCommand> devices_command({
    .name = "devices",
    .summary = "List the processor and the OpenCL devices, with their measured rates",
    .example = "forsmith devices --hash ascon --time 0.1s",
});

}  // namespace
}  // namespace forsmith::cli
