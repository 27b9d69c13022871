// Preloaded into a program, this spoils a real OpenCL driver from its tenth launch on, as FORSMITH_TEST_FAULT says:
// `memory` makes launches fail, and `answer` changes the hits that are read back.

#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace {

std::atomic<int> launches = 0;

bool is_due(std::string_view fault) {
  const char* const chosen = std::getenv("FORSMITH_TEST_FAULT");
  return launches >= 10 && chosen != nullptr && fault == chosen;
}

template <class... Arguments>
int call_driver(const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(::dlsym(::dlopen("libOpenCL.so.1", RTLD_NOW), name))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-function-size): OpenCL fixes the names and the parameters
extern "C" int clEnqueueNDRangeKernel(void* queue, void* kernel, unsigned dimensions, void* offset, void* items,
                                      void* group, unsigned waits, void* wait_list, void* event) {
  constexpr int allocation_failure = -4;
  ++launches;
  if (is_due("memory")) return allocation_failure;
  return call_driver("clEnqueueNDRangeKernel", queue, kernel, dimensions, offset, items, group, waits, wait_list,
                     event);
}

extern "C" int clEnqueueReadBuffer(void* queue, void* buffer, unsigned blocks, std::size_t offset, std::size_t bytes,
                                   std::uint32_t* out, unsigned waits, void* wait_list, void* event) {
  const int status =
      call_driver("clEnqueueReadBuffer", queue, buffer, blocks, offset, bytes, out, waits, wait_list, event);
  if (offset > 0 && is_due("answer")) *out ^= 2U;
  return status;
}
// NOLINTEND(readability-identifier-naming, readability-function-size)
