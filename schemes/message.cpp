#include "schemes/message.hpp"

#include <algorithm>
#include <array>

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

Bytes NumberedMessages::operator[](std::uint64_t offset) const {
  Bytes message = to_bytes(label);
  append_big_endian(message, first + offset, number_bytes);
  return message;
}

void NumberedMessages::for_each_batch(const Message& framed_label,
                                      const std::function<void(std::size_t, const MessageBatch&)>& visit) const {
  // Each number fills a whole word, which is one store; its tail is the word's low bytes.
  constexpr std::size_t word = 8;
  std::array<std::uint8_t, batch_size * word> numbers{};
  const Rows tails = packed(numbers.data(), word).part(word - number_bytes, number_bytes);
  for (std::size_t offset = 0; offset < count; offset += batch_size) {
    const std::size_t rows = std::min<std::size_t>(batch_size, count - offset);
    const std::uint64_t start = first + offset;
    for (std::size_t i = 0; i < rows; ++i) store_big_endian(start + i, numbers.data() + i * word, word);
    visit(offset, {&framed_label, tails, rows});
  }
}

}  // namespace forsmith
