#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "schemes/message.hpp"

namespace forsmith {

/// The messages that a campaign asks for. Query q is a label, then q mod 2^40 in five bytes. After the first 2^40, the
/// label is followed by q / 2^40 in two bytes.
class QueryMessages {
 public:
  explicit QueryMessages(Bytes label) : label_(std::move(label)) {}

  /// The shortest label under which none of the first `reach` queries is a target. Short messages hash faster.
  [[nodiscard]] static Bytes label_avoiding(std::span<const Bytes> targets, double reach);

  /// The label that PREFIXES takes for this query.
  [[nodiscard]] Bytes label_of(std::uint64_t number) const;
  [[nodiscard]] Bytes operator[](std::uint64_t number) const;
  /// The first query that asks for one of these messages, if any does.
  [[nodiscard]] std::optional<std::uint64_t> first_among(std::span<const Bytes> messages) const;

 private:
  Bytes label_;
};

}  // namespace forsmith
