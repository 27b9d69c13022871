#pragma once

#include <optional>

#include "analysis/estimate.hpp"
#include "analysis/parse_bits.hpp"
#include "cli/frame/command.hpp"

namespace forsmith::cli {

/// `--signatures`, or `--rate` and `--lifetime`; and `--signers`.
void declare_usage(Options& options, Usage& usage);
/// The same, for a command that declares `--signatures` itself.
void declare_usage_but_count(Options& options, Usage& usage);

/// With two decimals, rounded down.
[[nodiscard]] std::string bits_text(double bits);

}  // namespace forsmith::cli
