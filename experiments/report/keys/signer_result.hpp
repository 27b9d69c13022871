#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace forsmith::report {

/// What the JSON of one `audit` or one `check` says of a signer.
struct SignerResult {
  /// Larger files are refused. The JSON of a real run takes some kilobytes.
  static constexpr std::size_t most_bytes = std::size_t{16} << 20U;

  /// The file's name, without its folder.
  std::string file;
  /// The spec in full.
  std::string scheme;
  double signatures = 0;
  /// Nothing if the run gave no figure.
  std::optional<double> bits{};
  /// The kinds of flaw that were found, and the tests that failed.
  std::vector<std::string> found{};
  std::vector<std::string> not_tested{};
};

/// Throws InputError, naming the file, unless it holds what `audit --json` or `check --json` prints for a known scheme.
[[nodiscard]] SignerResult read_signer_result(const std::filesystem::path& path);

}  // namespace forsmith::report
