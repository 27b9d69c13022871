#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/auditor.hpp"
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

/// Streams the files, and verifies their signatures on all threads. Signatures that do not verify count as issued.
[[nodiscard]] Audit audit(const Scheme& scheme, ByteView public_key, IssuedFiles files, const AuditSettings& settings,
                          const IssuedListener& listener = {});

/// The same for one capture.
[[nodiscard]] Audit audit(const Scheme& scheme, ByteView public_key, const AuditOptions& options);

}  // namespace forsmith
