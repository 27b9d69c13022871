#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace forsmith {

/// Instruction sets, least preferred first. Choosing one is a ceiling: a primitive that has no kernel for it uses the
/// best kernel below it.
enum class Backend : std::uint8_t { portable, neon, arm_aes, aes_ni, avx2, sha_ni, vaes, avx512, fastest };

[[nodiscard]] std::string_view backend_name(Backend backend);
[[nodiscard]] bool runs_here(Backend backend);
/// The back ends of this processor, most preferred first.
[[nodiscard]] std::vector<Backend> available_backends();
/// Throws InputError for an unknown name, or one that this processor cannot run.
[[nodiscard]] Backend parse_backend(std::string_view name);

/// One build of a primitive. A primitive lists its builds fastest first, ending with the portable one.
template <class Table>
struct Build {
  Backend backend;
  const Table* table;
};

template <class Table>
[[nodiscard]] const Build<Table>& choose_build(std::span<const Build<Table>> builds, Backend ceiling) {
  for (const Build<Table>& build : builds) {
    if (build.backend <= ceiling && runs_here(build.backend)) return build;
  }
  return builds.back();
}

template <class Table>
[[nodiscard]] std::vector<Backend> runnable_backends(std::span<const Build<Table>> builds) {
  std::vector<Backend> backends;
  for (const Build<Table>& build : builds) {
    if (runs_here(build.backend)) backends.push_back(build.backend);
  }
  return backends;
}

}  // namespace forsmith
