#pragma once

#include <cstdint>

#include "attack/core/attack.hpp"
#include "schemes/sphincs_plus/address.hpp"

namespace forsmith {

/// Writes a position's tree and leaf into a record, and returns where the next field goes.
inline std::uint8_t* write_instance(const sphincs_plus::Position& position, std::uint8_t* out) {
  store_big_endian(position.tree, out, 8);
  store_big_endian(position.leaf, out + 8, 4);
  return out + 12;
}

/// Reads what `write_instance` wrote. The position's layer is 0.
[[nodiscard]] inline sphincs_plus::Position read_instance(FieldReader& fields) {
  return {load_big_endian(fields.bytes(8).data(), 8), static_cast<std::uint32_t>(fields.number(4))};
}

}  // namespace forsmith
