#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "forsmith/types.hpp"
#include "support/stored_json.hpp"

/// The module `forsmith._native`. Each function takes plain values, and returns the command's JSON as text.
namespace forsmith::python {

namespace nb = nanobind;

[[nodiscard]] inline Bytes from_python(const nb::bytes& bytes) {
  return to_bytes(std::string_view(bytes.c_str(), bytes.size()));
}
[[nodiscard]] inline nb::bytes to_python(ByteView bytes) { return nb::bytes(bytes.data(), bytes.size()); }
[[nodiscard]] inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void bind_schemes(nb::module_& module);
void bind_analysis(nb::module_& module);
void bind_signers(nb::module_& module);
void bind_report(nb::module_& module);

}  // namespace forsmith::python
