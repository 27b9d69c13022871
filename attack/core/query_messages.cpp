#include "attack/core/query_messages.hpp"

#include <algorithm>

namespace forsmith {
namespace {

constexpr std::size_t epoch_bytes = 2;

}  // namespace

Bytes QueryMessages::label_avoiding(std::span<const Bytes> targets, double reach) {
  for (Bytes label;; label.push_back('q')) {
    const auto first = QueryMessages(label).first_among(targets);
    if (!first || static_cast<double>(*first) >= reach) return label;
  }
}

Bytes QueryMessages::label_of(std::uint64_t number) const {
  Bytes label = label_;
  if (const std::uint64_t epoch = number / NumberedMessages::numbers_per_label; epoch > 0) {
    append_big_endian(label, epoch, epoch_bytes);
  }
  return label;
}

Bytes QueryMessages::operator[](std::uint64_t number) const {
  return NumberedMessages{label_of(number), number % NumberedMessages::numbers_per_label, 1}[0];
}

std::optional<std::uint64_t> QueryMessages::first_among(std::span<const Bytes> messages) const {
  std::optional<std::uint64_t> first;
  for (const Bytes& message : messages) {
    const std::size_t tail = message.size() - label_.size();
    if (message.size() < label_.size() || tail > NumberedMessages::number_bytes + epoch_bytes) continue;
    const std::uint64_t number = load_big_endian(message.data() + label_.size(), tail);
    if ((*this)[number] == message) first = std::min(first.value_or(number), number);
  }
  return first;
}

}  // namespace forsmith
