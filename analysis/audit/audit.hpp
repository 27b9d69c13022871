#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/exposure.hpp"
#include "analysis/capture/capture.hpp"
#include "schemes/prehash.hpp"

namespace forsmith {

struct AuditOptions {
  std::filesystem::path capture{};
  FieldEncoding encoding = FieldEncoding::hex;
  std::optional<Prehash> prehash{};
  std::size_t most_instances = 10;
  /// Called in the order of the lines.
  std::function<void(std::uint64_t line, const std::string& fault)> bad_record{};
  std::function<void(std::uint64_t records)> progress{};
};

struct Audit : ExposureReport {
  /// Records that could not be read, or whose signature does not verify.
  std::uint64_t invalid = 0;
  /// The least of the bounds that these very signatures leave.
  double security_bits = 0;
  /// For as many signatures by a sound signer.
  double expected_subset_bits = 0;
  double expected_instances_used = 0;
  /// What chance does not explain.
  std::vector<std::string> warnings{};
};

/// Streams the capture, and verifies it on all threads.
[[nodiscard]] Audit audit(const Scheme& scheme, ByteView public_key, const AuditOptions& options);

}  // namespace forsmith
