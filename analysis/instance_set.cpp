#include "analysis/instance_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/errors.hpp"

namespace forsmith {

InstanceSet::InstanceSet(std::vector<Interval> intervals) {
  if (intervals.empty()) throw InputError("no instance is named");
  std::ranges::sort(intervals, {}, &Interval::first);
  for (const Interval& next : intervals) {
    if (next.last < next.first) throw InputError("an interval of instances ends before it starts");
    if (intervals_.empty() || next.first > last_) intervals_.push_back(next);
    intervals_.back().last = last_ = std::max(last_, next.last);
  }
  for (const Interval& interval : intervals_) size_ += static_cast<double>(interval.last - interval.first) + 1;

  const std::size_t words = std::bit_ceil(std::max<std::size_t>(4 * intervals_.size(), 64));
  const bool would_fill = size_ >= 64 * static_cast<double>(words);
  filter_.assign(words, would_fill ? ~std::uint64_t{0} : 0);
  filter_mask_ = words - 1;
  if (would_fill) return;
  for (const Interval& interval : intervals_) {
    for (std::uint64_t offset = 0; offset <= interval.last - interval.first; ++offset) {
      const std::uint64_t instance = interval.first + offset;
      filter_[instance / 64 & filter_mask_] |= std::uint64_t{1} << (instance % 64);
    }
  }
}

// An instance's number is cut to 64 bits.
double InstanceSet::share(unsigned h) const { return std::min(1.0, size_ / std::exp2(std::min(h, 64U))); }

InstanceFilter InstanceSet::common_bits() const {
  const std::uint64_t any = intervals_.front().first;
  std::uint64_t differing = 0;
  for (const auto& [first, last] : intervals_) {
    differing |= (first ^ any) | low_mask(static_cast<unsigned>(std::bit_width(first ^ last)));
  }
  return {~differing, any & ~differing};
}

bool InstanceSet::is_listed(std::uint64_t instance) const {
  return std::ranges::lower_bound(intervals_, instance, {}, &Interval::last)->first <= instance;
}

}  // namespace forsmith
