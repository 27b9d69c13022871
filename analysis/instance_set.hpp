#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schemes/sieve/plan.hpp"

namespace forsmith {

/// Some of a key's few-time instances. Testing an instance is quick enough to do for every query.
class InstanceSet {
 public:
  /// Both ends are included.
  struct Interval {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };

  /// The intervals may overlap, and come in any order. Throws InputError if there is none, or one runs backwards.
  explicit InstanceSet(std::vector<Interval> intervals);

  /// In rising order, and disjoint.
  [[nodiscard]] std::span<const Interval> intervals() const { return intervals_; }
  [[nodiscard]] std::uint64_t last() const { return last_; }
  /// The chance that a random instance of a hypertree of height h is in the set.
  [[nodiscard]] double share(unsigned h) const;

  /// The bits on which all members agree.
  [[nodiscard]] InstanceFilter common_bits() const;

  [[nodiscard]] bool contains(std::uint64_t instance) const {
    return instance <= last_ && (filter_[instance / 64 & filter_mask_] >> (instance % 64) & 1U) != 0 &&
           is_listed(instance);
  }

 private:
  [[nodiscard]] bool is_listed(std::uint64_t instance) const;

  std::vector<Interval> intervals_;
  std::uint64_t last_ = 0;
  double size_ = 0;
  /// A bit for each value of an instance's low bits, which is set if a member has that value.
  std::vector<std::uint64_t> filter_;
  std::uint64_t filter_mask_ = 0;
};

}  // namespace forsmith
