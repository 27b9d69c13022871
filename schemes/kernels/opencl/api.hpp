#pragma once

// OpenCL's functions. They are looked up when first needed, so that Forsmith runs where OpenCL is not installed.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <memory>
#include <string_view>
#include <type_traits>

#include "support/errors.hpp"

/// The function of that name, with the type that the header gives it.
#define FORSMITH_CL(name) reinterpret_cast<decltype(&::name)>(::forsmith::opencl::find_function(#name))
/// Calls a function that returns a status, and throws EnvironmentError unless it succeeds.
#define FORSMITH_CL_CALL(name, ...) ::forsmith::opencl::require_success(FORSMITH_CL(name)(__VA_ARGS__), #name)
/// Calls a function that makes an object and takes a status last, and returns the object with its `release`.
#define FORSMITH_CL_MAKE(name, release, ...) \
  ::forsmith::opencl::make_owned(FORSMITH_CL(name), FORSMITH_CL(release), #name, __VA_ARGS__)

namespace forsmith::opencl {

inline void* find_function(const char* name) {
  // A global lookup, unlike one in the loader alone, also finds what a tracing tool has preloaded.
  static const bool is_loaded = ::dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL) != nullptr;
  void* const function = is_loaded ? ::dlsym(RTLD_DEFAULT, name) : nullptr;
  if (function == nullptr) throw EnvironmentError("OpenCL 1.2 is not installed: libOpenCL.so.1 is missing or too old");
  return function;
}

inline void require_success(cl_int status, std::string_view call) {
  if (status == CL_SUCCESS) return;
  const bool is_memory =
      status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY;
  throw EnvironmentError(fmt::format("{} ({} gave OpenCL error {})",
                                     is_memory ? "the device ran out of memory or resources" : "the driver failed",
                                     call, status));
}

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

template <class Make, class Handle, class... Arguments>
Owned<Handle> make_owned(Make make, cl_int (*release)(Handle), std::string_view call, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<Handle> object(make(arguments..., &status), release);
  require_success(status, call);
  return object;
}

}  // namespace forsmith::opencl
