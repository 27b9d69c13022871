#pragma once

#include <cstdint>
#include <string_view>

namespace forsmith {

/// What a run measures. `tries` counts how many of a forger's tries succeed after a fixed number of signatures.
enum class RunKind : std::uint8_t { forgery, mitigation, speed, circuit, tries };

[[nodiscard]] std::string_view run_kind_name(RunKind kind);
/// Throws InputError for an unknown name.
[[nodiscard]] RunKind parse_run_kind(std::string_view text);

[[nodiscard]] constexpr bool is_campaign(RunKind kind) { return kind != RunKind::speed && kind != RunKind::circuit; }

}  // namespace forsmith
