#include "oracle/ledger/store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {
namespace {

MessageRange::LabelHash hash_label(std::string_view kind, ByteView label) {
  MessageRange::LabelHash hash{};
  RowHash(shake256()).hash({as_bytes(kind), label}, packed_out(hash.data(), hash.size()), 1);
  return hash;
}

}  // namespace

MessageRange MessageRange::of(ByteView message) {
  constexpr std::size_t tail = NumberedMessages::number_bytes;
  if (message.size() < tail) return {hash_label("short", message), 0, 1};
  return of(
      NumberedMessages{message.first(message.size() - tail), load_big_endian(message.last(tail).data(), tail), 1});
}

MessageRange MessageRange::of(const NumberedMessages& messages) {
  return {hash_label("label", messages.label), messages.first, messages.first + messages.count};
}

std::uint64_t MemoryStore::count_new(const MessageRange& range) const {
  std::uint64_t count = range.size();
  for (auto held = ranges_.upper_bound({range.label, range.first});
       held != ranges_.end() && held->first.first == range.label && held->second < range.end; ++held) {
    count -= std::min(held->first.second, range.end) - std::max(held->second, range.first);
  }
  return count;
}

void MemoryStore::add(const MessageRange& range, std::uint64_t charge) {
  require_room();
  merge(range, charge);
}

void MemoryStore::require_room() const {
  if (ranges_.size() < most_ranges) return;
  throw EnvironmentError(fmt::format("the ledger is full: it holds {} separate ranges of messages", most_ranges));
}

void MemoryStore::merge(MessageRange range, std::uint64_t charge) {
  auto held = ranges_.lower_bound({range.label, range.first});
  while (held != ranges_.end() && held->first.first == range.label && held->second <= range.end) {
    range.first = std::min(range.first, held->second);
    range.end = std::max(range.end, held->first.second);
    held = ranges_.erase(held);
  }
  ranges_.emplace_hint(held, std::pair(range.label, range.end), range.first);
  queries_ += charge;
}

}  // namespace forsmith::oracle
