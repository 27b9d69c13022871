#include "attack/core/attack.hpp"

#include <utility>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"

namespace forsmith {

Bytes AttackContext::derive(std::string_view purpose, ByteView input, std::size_t bytes) const {
  return RowHash(shake256()).digest({seed, as_bytes(purpose), input}, bytes);
}

ByteView FieldReader::bytes(std::size_t count) {
  if (count > rest_.size()) throw_damaged_record();
  return std::exchange(rest_, rest_.subspan(count)).first(count);
}

std::uint64_t FieldReader::number(std::size_t width, std::uint64_t limit) {
  const std::uint64_t value = load_big_endian(bytes(width).data(), width);
  if (value >= limit) throw_damaged_record();
  return value;
}

void throw_damaged_record() { throw EnvironmentError("a record of the campaign in Redis is damaged"); }

}  // namespace forsmith
