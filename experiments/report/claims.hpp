#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/report/document.hpp"
#include "experiments/report/results.hpp"

namespace forsmith::report {

/// Our figure for a claim.
struct ClaimEvidence {
  std::string text;
  Basis basis;
  /// What the claim's tolerance applies to.
  double figure;
};

/// One claim of ePrint 2021/1298, and the range in which our figure must lie if it is not to fail.
struct Claim {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();

  /// Its block in prose.txt.
  std::string_view name;
  /// Nothing if the records do not bear on the claim.
  std::optional<ClaimEvidence> (*evidence)(const Results& results);
  double least;
  double most;
  /// What the figure counts.
  std::string_view unit;
  /// A claim of security can be refuted, but never confirmed.
  bool is_of_security = false;

  /// `holds`, `fails` or `untested`.
  [[nodiscard]] std::string_view verdict(double figure) const;
  /// The range, in words.
  [[nodiscard]] std::string tolerance() const;
};

[[nodiscard]] const std::vector<Claim>& papers_claims();

}  // namespace forsmith::report
