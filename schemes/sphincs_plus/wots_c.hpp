#pragma once

#include <cstddef>
#include <cstdint>

#include "schemes/sphincs_plus/one_time_encoding.hpp"

namespace forsmith::sphincs_plus {

/// WOTS+C (ePrint 2022/778), which `sum=` selects. The trailer is a counter, and the digits are those of the value's
/// `CountedNode` digest, which `ConstantSum` must accept.
[[nodiscard]] const OneTimeEncoding& constant_sum_encoding();

/// A node that one WOTS+C key is to sign, ready to be hashed with many counters. It must not outlive the suite.
class CountedNode {
 public:
  CountedNode(const HashSuite& suite, const Position& key, ByteView node);

  /// Writes the n-byte digests for `count` counters from `first`, packed.
  void digests(std::uint32_t first, std::size_t count, std::uint8_t* out) const;

 private:
  const HashSuite* suite_;
  Address address_;
  Bytes masked_node_;
};

}  // namespace forsmith::sphincs_plus
