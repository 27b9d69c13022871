#include "schemes/message.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace forsmith {

Message Message::prefixed(ByteView prefix) const {
  Message longer = *this;
  longer.prefix_ = concatenate({prefix, prefix_});
  longer.size_ += prefix.size();
  return longer;
}

Bytes Message::bytes() const {
  Bytes whole;
  read([&](ByteView piece) { append(whole, piece); });
  return whole;
}

Bytes MessageBatch::operator[](std::size_t row) const {
  return concatenate({head->bytes(), {tails[row], tails.bytes}});
}

Bytes NumberedMessages::operator[](std::uint64_t offset) const {
  Bytes message = to_bytes(label);
  append_big_endian(message, first + offset, number_bytes);
  return message;
}

void NumberedMessages::for_each_batch(const Message& framed_label,
                                      const std::function<void(std::size_t, const MessageBatch&)>& visit) const {
  static constexpr auto every_byte = [] {
    std::array<std::uint8_t, batch_size> bytes{};
    std::iota(bytes.begin(), bytes.end(), 0);
    return bytes;
  }();
  constexpr std::size_t high_bytes = number_bytes - 1;
  Bytes shared = framed_label.bytes();
  shared.resize(shared.size() + high_bytes);
  const Message head(shared);
  for (std::size_t offset = 0; offset < count;) {
    const std::uint64_t number = first + offset;
    const std::size_t rows = std::min<std::size_t>(batch_size - number % batch_size, count - offset);
    store_big_endian(number / batch_size, ByteSpan(shared).last(high_bytes).data(), high_bytes);
    visit(offset, {&head, packed(&every_byte[number % batch_size], 1), rows});
    offset += rows;
  }
}

}  // namespace forsmith
