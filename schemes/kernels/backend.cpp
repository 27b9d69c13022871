#include "schemes/kernels/backend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "support/errors.hpp"
#include "support/text.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

namespace forsmith {
namespace {

constexpr std::array<std::string_view, 9> backend_names = {"portable", "neon", "arm-aes", "aes-ni", "avx2",
                                                           "sha-ni",   "vaes", "avx512",  "fastest"};

std::vector<Backend> detect_backends() {
  std::vector<Backend> found;
#if defined(__x86_64__)
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  const bool has_leaf_7 = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0;
  const bool sse4 = __builtin_cpu_supports("sse4.1");
  const bool aes = sse4 && __builtin_cpu_supports("aes");
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  if (avx2 && avx512) found.push_back(Backend::avx512);
  if (aes && avx2 && has_leaf_7 && (ecx & bit_VAES) != 0) found.push_back(Backend::vaes);
  if (avx2 && has_leaf_7 && (ebx & bit_SHA) != 0) found.push_back(Backend::sha_ni);
  if (avx2) found.push_back(Backend::avx2);
  if (aes) found.push_back(Backend::aes_ni);
#elif defined(__aarch64__)
#ifdef __linux__
  if ((getauxval(AT_HWCAP) & HWCAP_AES) != 0) found.push_back(Backend::arm_aes);
#endif
  found.push_back(Backend::neon);
#endif
  found.push_back(Backend::portable);
  return found;
}

const std::vector<Backend>& detected_backends() {
  static const std::vector<Backend> backends = detect_backends();
  return backends;
}

}  // namespace

std::string_view backend_name(Backend backend) { return backend_names.at(static_cast<std::size_t>(backend)); }

bool runs_here(Backend backend) {
  return backend == Backend::fastest || std::ranges::count(detected_backends(), backend) != 0;
}

std::vector<Backend> available_backends() { return detected_backends(); }

Backend parse_backend(std::string_view name) {
  std::vector<std::string> available;
  for (const Backend backend : detected_backends()) available.emplace_back(backend_name(backend));
  const auto* const found = std::ranges::find(backend_names, lower_case(trimmed(name)));
  if (found == backend_names.end()) {
    throw InputError(fmt::format("unknown back end '{}'{} (this processor runs {})", printable(name),
                                 did_you_mean(name, available), join(available, ", ")));
  }
  const auto backend = static_cast<Backend>(found - backend_names.begin());
  if (!runs_here(backend)) {
    throw InputError(
        fmt::format("this processor cannot run the back end '{}', only {}", *found, join(available, ", ")));
  }
  return backend;
}

}  // namespace forsmith
