#pragma once

#include <memory>
#include <string>
#include <vector>

#include "experiments/report/report.hpp"

namespace forsmith::report {

/// One key of a report: its scheme, under the planned use.
struct Key {
  /// The options have been `checked`.
  Key(const std::string& spec, const ReportOptions& options);

  std::unique_ptr<Scheme> scheme;
  /// The short form of the spec.
  std::string name;
  Margin margin;
  Estimate figures;
  /// What `audit` and `check` said of this scheme's signer. They point into the options.
  std::vector<const SignerResult*> signer_results;
  KeyVerdict verdict;
};

/// A key for each scheme. The options have been `checked`, and must outlive the keys.
[[nodiscard]] std::vector<Key> keys_of(const ReportOptions& options);

}  // namespace forsmith::report
