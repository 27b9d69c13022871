#include <cstring>

#include "python/native/binding.hpp"
#include "support/version.hpp"

namespace forsmith::python {
namespace {

/// The library's messages name settings in backquotes. These few have other names as arguments.
std::string with_argument_names(std::string message) {
  for (const auto& [setting, argument] : {std::pair("`count`", "`signatures`"),
                                          {"`lifetime_seconds`", "`lifetime`"},
                                          {"`max_seconds`", "`max_time`"},
                                          {"`memory_bytes`", "`memory`"},
                                          {"`required_bits`", "`require`"}}) {
    if (const std::size_t at = message.find(setting); at != std::string::npos)
      message.replace(at, std::strlen(setting), argument);
  }
  return message;
}

void raise_in_python(const std::exception_ptr& error, void* /*payload*/) {
  try {
    std::rethrow_exception(error);
  } catch (const InputError& cause) {
    PyErr_SetString(PyExc_ValueError, with_argument_names(cause.what()).c_str());
  } catch (const EnvironmentError& cause) {
    PyErr_SetString(PyExc_OSError, cause.what());
  } catch (const std::system_error& cause) {
    PyErr_SetString(PyExc_OSError, cause.what());
  }
}

}  // namespace
}  // namespace forsmith::python

NB_MODULE(_native, module) {         // NOLINT: nanobind's macro
  using namespace forsmith::python;  // NOLINT(google-build-using-namespace)
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = std::string(forsmith::version());
  bind_schemes(module);
  bind_analysis(module);
  bind_signers(module);
  bind_report(module);
}
