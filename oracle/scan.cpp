#include "oracle/scan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/protocol.hpp"
#include "support/clock.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {
namespace {

constexpr std::size_t instance_field = 8;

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
                    const std::function<void()>& check) {
  constexpr std::chrono::milliseconds between_checks{5};
  // A slice's prefixes stay in the cache between the two hashes.
  const std::uint64_t largest_slice = std::max<std::size_t>(1, (std::size_t{64} << 10U) / request.bytes);
  const InstanceSet& wanted = *request.wanted;
  Bytes reply;
  Bytes storage(largest_slice * request.bytes);
  const Rows prefixes = packed(storage.data(), request.bytes);
  Selections batch;
  auto checked = Clock::now();
  std::uint64_t slice = 1;
  for (NumberedMessages rest = request.messages; rest.count > 0;) {
    const NumberedMessages part{rest.label, rest.first, std::min(slice, rest.count)};
    const auto began = Clock::now();
    signer.prefixes(part, packed_out(storage.data(), request.bytes));
    key.for_each_wanted(
        part, prefixes, wanted.last(), batch, [&wanted](std::uint64_t instance) { return wanted.contains(instance); },
        [&](std::size_t row, std::uint64_t /*instance*/, const std::uint8_t* /*leaves*/) {
          append_big_endian(reply, part.first + row, NumberedMessages::number_bytes);
          append(reply, ByteView(prefixes[row], request.bytes));
        });
    if (reply.size() > largest_reply) throw InputError("the hits do not fit in one reply; scan fewer messages");
    rest.first += part.count;
    rest.count -= part.count;

    const auto now = Clock::now();
    if (now - began < between_checks) slice = std::min(16 * slice, largest_slice);
    if (now - checked >= between_checks) {
      check();
      checked = now;
    }
  }
  return reply;
}

}  // namespace forsmith::oracle
