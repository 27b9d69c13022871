#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimate.hpp"
#include "experiments/report/document.hpp"
#include "experiments/report/keys/relative.hpp"
#include "experiments/report/keys/signer_result.hpp"
#include "experiments/report/results.hpp"

namespace forsmith::report {

struct ReportOptions {
  std::string title = "Security margins of hash-based signatures";
  /// By default, the set that ePrint 2021/1298 recommends and the standard one that it comes from.
  std::vector<std::string> schemes{};
  /// By default the paper's 50 signatures a second, for ten years.
  Usage usage{};
  /// By default, each scheme's own level.
  std::optional<double> required_bits{};
  /// Of the larger machine that margins are also given for.
  double cores = 1024;

  /// Whether to write all the sections about the keys. By default, if schemes are given.
  std::optional<bool> about_keys{};
  /// Whether to write the sections that reproduce ePrint 2021/1298 from the results.
  bool about_paper = true;
  /// The function that shortens each message before it is signed.
  std::optional<Prehash> prehash{};
  /// These three are in hashes a second. The attacker's is that of one GPU.
  std::optional<double> signer_rate{};
  std::optional<double> verifier_rate{};
  std::optional<double> attacker_rate{};
  std::optional<double> gpu_hour_price{};
  /// Each must be about one of the schemes.
  std::vector<SignerResult> signer_results{};
  /// From `forge_relatives`. A scheme without any is shown as not tested.
  std::vector<RelativeRuns> evidence{};
  /// These two are printed as they are given.
  std::string command_line{};
  std::string date{};
  /// The defaults that `checked` filled in, in words.
  std::vector<std::string> assumed{};
};

/// Fills in the defaults, and writes the schemes in full. Throws InputError if any option is unusable.
[[nodiscard]] ReportOptions checked(ReportOptions options);

/// It measures nothing, so the same results and options give the same document.
[[nodiscard]] Document make_report(const Results& results, const ReportOptions& options);

}  // namespace forsmith::report
