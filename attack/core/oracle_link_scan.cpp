// The part of OracleLink that has the oracle scan, and checks what comes back.

#include <algorithm>

#include "attack/core/oracle_link.hpp"

namespace forsmith {

Range OracleLink::scan(Range numbers, const FewTimeKey& key, const InstanceSet& wanted, const HitSink& sink) {
  constexpr std::uint64_t per_label = NumberedMessages::numbers_per_label;
  // Both sides hash each hit, so a scan saves work only while hits are few.
  constexpr double largest_share = 1.0 / 16;
  const double share = wanted.share(key.shape().h);
  // Query 0 is left to `ask`, which checks its prefix against its whole signature.
  if (!terms_.uses_prefixes() || numbers.first == 0 || share > largest_share ||
      wanted.intervals().size() > oracle::most_scan_intervals) {
    return numbers;
  }
  while (can_scan_ && numbers.count > 0) {
    const Bytes label = messages_.label_of(numbers.first);
    oracle::ScanRequest request{{label, numbers.first % per_label}, key.shape().prefix_bytes, &wanted};
    const std::uint64_t count =
        std::min({numbers.count, request.most_messages(key.shape()), per_label - request.messages.first});
    request.messages.count = count;
    const std::optional<Bytes> reply = ask_scan(request, share);
    if (!reply) break;
    confirm_hits(request, numbers.first, *reply, key, sink);
    record_->work += count;
    numbers = {numbers.first + count, numbers.count - count};
  }
  return numbers;
}

std::optional<Bytes> OracleLink::ask_scan(const oracle::ScanRequest& request, double share) {
  Bytes reply;
  try {
    if (!with_budget([&](oracle::Source& source) { reply = source.scan(request); })) return std::nullopt;
  } catch (const oracle::UnknownRequest&) {
    can_scan_ = false;
    return std::nullopt;
  }
  // A hit that is withheld cannot be seen, but a shortfall of many can.
  const std::size_t rows = reply.size() / request.row_bytes();
  hits_ += static_cast<double>(rows);
  expected_hits_ += share * static_cast<double>(request.messages.count);
  can_scan_ = !is_shortfall(hits_, expected_hits_);
  if (!can_scan_) return std::nullopt;
  return reply;
}

void OracleLink::confirm_hits(const oracle::ScanRequest& request, std::uint64_t first, ByteView reply,
                              const FewTimeKey& key, const HitSink& sink) const {
  constexpr std::size_t number_bytes = NumberedMessages::number_bytes;
  if (reply.size() % request.row_bytes() != 0) blame(first, "a scan that ends in part of a row");
  const std::size_t hits = reply.size() / request.row_bytes();
  Selections batch;
  std::uint64_t least_offset = 0;
  for (std::size_t done = 0; done < hits; done += Selections::capacity) {
    const Rows rows = packed(reply.data(), request.row_bytes()).from(done);
    const Rows prefixes = rows.part(number_bytes, request.bytes);
    const std::size_t count = std::min(Selections::capacity, hits - done);
    key.observe_listed(request.messages.label, rows.part(0, number_bytes), prefixes, count, batch);
    for (std::size_t row = 0; row < count; ++row) {
      const std::uint64_t offset = load_big_endian(rows[row], number_bytes) - request.messages.first;
      if (offset < least_offset || offset >= request.messages.count) {
        blame(first, "a scan whose hits are out of order, or were not asked for");
      }
      if (!request.wanted->contains(batch.instances[row]))
        blame(first + offset, "a hit that lands on no wanted instance");
      least_offset = offset + 1;
      sink(first + offset, {prefixes[row], prefixes.bytes}, batch.instances[row], batch.leaves[row]);
    }
  }
}

}  // namespace forsmith
