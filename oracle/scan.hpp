#pragma once

// A *scan* gives the prefixes of only those signatures that land on some wanted instances. Anyone can work out from a
// prefix where its signature lands, so a scan tells nothing that the prefixes would not.

#include <cstddef>
#include <cstdint>
#include <functional>

#include "analysis/few_time_key.hpp"
#include "analysis/instance_set.hpp"
#include "schemes/message.hpp"
#include "schemes/sieve/engine.hpp"

namespace forsmith::oracle {

inline constexpr std::uint64_t longest_scan = std::uint64_t{1} << 26U;
inline constexpr std::size_t most_scan_intervals = std::size_t{1} << 16U;

struct ScanRequest {
  NumberedMessages messages;
  /// Of each prefix. It is at least the part that fixes the instance.
  std::size_t bytes = 0;
  const InstanceSet* wanted = nullptr;

  /// A reply has a row for each *hit*, in order: the number of its message, then its prefix.
  [[nodiscard]] std::size_t row_bytes() const { return NumberedMessages::number_bytes + bytes; }
  /// The most messages that one request may name: their hits are expected to fill half of the largest reply.
  [[nodiscard]] std::uint64_t most_messages(const FewTimeShape& shape) const;
};

/// The first and the last instance of each interval, in 8 big-endian bytes each.
[[nodiscard]] Bytes encode_instances(const InstanceSet& instances);
/// Throws InputError.
[[nodiscard]] InstanceSet decode_instances(ByteView encoded);

/// The reply to a scan. It calls `check` every few milliseconds, or after each prefix of a slow signer.
[[nodiscard]] Bytes scan_prefixes(const Signer& signer, const FewTimeKey& key, const ScanRequest& request,
                                  const std::function<void()>& check, const Engine& engine = {});

}  // namespace forsmith::oracle
