#include "cli/frame/usage_options.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/bits.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {

void declare_usage(Options& options, Usage& usage) {
  options.add("--signatures N", usage.count, parse_large_count, "How many one signer issues, such as 2^32")
      .excludes("--lifetime");
  declare_usage_but_count(options, usage);
}

void declare_usage_but_count(Options& options, Usage& usage) {
  options.add("--rate R", usage.rate, parse_rate, "How often one signer signs, such as 50/s or 1000/day");
  options.add("--lifetime T", usage.lifetime_seconds, parse_seconds, "For how long, such as 10y").needs("--rate");
  options.add(
      "--signers N", usage.signers,
      [](const std::string& text) {
        return static_cast<double>(parse_count_between(text, 1, std::uint64_t{1} << 53U));
      },
      "How many signers share the key (default: 1)");
}

std::string bits_text(double bits) { return std::isinf(bits) ? "unlimited" : format_bits(bits); }

}  // namespace forsmith::cli
