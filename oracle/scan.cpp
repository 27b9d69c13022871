#include "oracle/scan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/protocol.hpp"
#include "support/clock.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {
namespace {

constexpr std::size_t instance_field = 8;

/// Builds the reply to one request.
class Scan {
 public:
  Scan(const Signer& signer, const FewTimeKey& key, const ScanRequest& request, const std::function<void()>& check)
      : signer_(&signer), key_(&key), request_(&request), check_(&check) {}

  /// For messages whose numbers share their first byte. Does nothing and returns false if no sieve fits the request.
  bool sift(const NumberedMessages& messages, const Engine& engine) {
    const FewTimeShape& shape = key_->shape();
    if (request_->bytes != shape.r_bytes) return false;
    const std::uint64_t base = messages.first / SievePlan::numbers * SievePlan::numbers;
    Bytes head = to_bytes(messages.label);
    append_big_endian(head, base / SievePlan::numbers, 1);
    const InstanceSet& wanted = *request_->wanted;
    const std::optional<SievePlan> plan = signer_->sieve(head, wanted.common_bits());
    if (!plan) return false;

    // All wanted instances pass the sieve, so if no more do, its hits need no second look.
    const bool is_exact = wanted.last() <= low_mask(shape.h) && plan->share() == wanted.share(shape.h);
    Bytes storage(Selections::capacity * request_->row_bytes());
    const OutRows rows = packed_out(storage.data(), request_->row_bytes());
    const OutRows numbers = rows.part(0, NumberedMessages::number_bytes);
    const OutRows prefixes = rows.part(numbers.bytes, request_->bytes);
    return engine.sift(*plan, messages.first - base, messages.count, [&](std::span<const std::uint32_t> hits) {
      for (std::size_t done = 0; done < hits.size(); done += Selections::capacity) {
        const auto part = hits.subspan(done, std::min(Selections::capacity, hits.size() - done));
        for (std::size_t row = 0; row < part.size(); ++row)
          store_big_endian(base + part[row], numbers[row], numbers.bytes);
        plan->write_kept(part, prefixes);
        if (!is_exact) key_->observe_listed(messages.label, readable(numbers), readable(prefixes), part.size(), batch_);
        for (std::size_t row = 0; row < part.size(); ++row) {
          if (is_exact || wanted.contains(batch_.instances.at(row))) append(reply_, {rows[row], rows.bytes});
        }
      }
      end_slice();
      return true;
    });
  }

  /// Works with any signer: it takes each prefix, and works out where that lands.
  void observe_each(NumberedMessages rest) {
    const std::size_t bytes = request_->bytes;
    // A slice's prefixes stay in the cache between the two hashes.
    const std::uint64_t largest_slice = std::max<std::size_t>(1, (std::size_t{64} << 10U) / bytes);
    const InstanceSet& wanted = *request_->wanted;
    Bytes storage(largest_slice * bytes);
    const Rows prefixes = packed(storage.data(), bytes);
    for (std::uint64_t slice = 1; rest.count > 0;) {
      const NumberedMessages part{rest.label, rest.first, std::min(slice, rest.count)};
      const auto began = Clock::now();
      signer_->prefixes(part, packed_out(storage.data(), bytes));
      key_->for_each_wanted(
          part, prefixes, wanted.last(), batch_,
          [&wanted](std::uint64_t instance) { return wanted.contains(instance); },
          [&](std::size_t row, std::uint64_t /*instance*/, const std::uint8_t* /*leaves*/) {
            append_big_endian(reply_, part.first + row, NumberedMessages::number_bytes);
            append(reply_, ByteView(prefixes[row], bytes));
          });
      rest.first += part.count;
      rest.count -= part.count;
      if (Clock::now() - began < between_checks) slice = std::min(16 * slice, largest_slice);
      end_slice();
    }
  }

  [[nodiscard]] Bytes take_reply() { return std::move(reply_); }

 private:
  static constexpr std::chrono::milliseconds between_checks{5};

  void end_slice() {
    if (reply_.size() > largest_reply) throw InputError("the hits do not fit in one reply; scan fewer messages");
    if (Clock::now() - checked_ < between_checks) return;
    (*check_)();
    checked_ = Clock::now();
  }

  const Signer* signer_;
  const FewTimeKey* key_;
  const ScanRequest* request_;
  const std::function<void()>* check_;
  Bytes reply_;
  Selections batch_;
  Clock::time_point checked_ = Clock::now();
};

}  // namespace

std::uint64_t ScanRequest::most_messages(const FewTimeShape& shape) const {
  const double rows = static_cast<double>(largest_reply) / static_cast<double>(2 * row_bytes());
  return static_cast<std::uint64_t>(std::clamp(rows / wanted->share(shape.h), 1.0, double{longest_scan}));
}

Bytes encode_instances(const InstanceSet& instances) {
  Bytes encoded;
  for (const auto& [first, last] : instances.intervals()) {
    append_big_endian(encoded, first, instance_field);
    append_big_endian(encoded, last, instance_field);
  }
  return encoded;
}

InstanceSet decode_instances(ByteView encoded) {
  constexpr std::size_t pair = 2 * instance_field;
  if (encoded.size() % pair != 0 || encoded.size() / pair > most_scan_intervals) {
    throw InputError(fmt::format("instances has {} bytes, not 1 to {} intervals of {} bytes", encoded.size(),
                                 most_scan_intervals, pair));
  }
  std::vector<InstanceSet::Interval> intervals;
  for (std::size_t at = 0; at < encoded.size(); at += pair) {
    intervals.push_back({load_big_endian(&encoded[at], instance_field),
                         load_big_endian(&encoded[at + instance_field], instance_field)});
  }
  return InstanceSet(std::move(intervals));
}

Bytes scan_prefixes(const Signer& signer, const FewTimeKey& key, const ScanRequest& request,
                    const std::function<void()>& check, const Engine& engine) {
  Scan scan(signer, key, request, check);
  for (NumberedMessages rest = request.messages; rest.count > 0;) {
    const NumberedMessages part{rest.label, rest.first,
                                std::min(rest.count, SievePlan::numbers - rest.first % SievePlan::numbers)};
    if (!scan.sift(part, engine)) scan.observe_each(part);
    rest.first += part.count;
    rest.count -= part.count;
  }
  return scan.take_reply();
}

}  // namespace forsmith::oracle
