#include "schemes/hashes/hash_function.hpp"

#include <fmt/format.h>

#include "schemes/hashes/row_hash.hpp"
#include "support/errors.hpp"

namespace forsmith {

HashFunction HashPrimitive::on(Backend ceiling) const {
  const Build<BlockKernel>& build = choose_build(builds_, ceiling);
  HashFunction function = function_;
  function.kernel = build.table;
  const unsigned bit = 1U << static_cast<unsigned>(build.backend);
  if ((checked_ & bit) == 0) {
    if (fingerprint(function) != known_fingerprint_) {
      throw EnvironmentError(
          fmt::format("the {} back end computes {} wrongly on this machine; choose another `backend`",
                      backend_name(build.backend), function.name));
    }
    checked_ |= bit;
  }
  return function;
}

std::uint64_t fingerprint(const HashFunction& function) {
  constexpr std::size_t bytes = 32;
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const std::size_t count : {23U, 13U}) {
    Bytes rows(count * bytes);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<std::uint8_t>(i + i / 256);
    RowHash(function).hash({packed(rows.data(), bytes)}, packed_out(rows.data(), bytes), count);
    for (const std::uint8_t byte : rows) sum = (sum ^ byte) * 0x100000001b3;
  }
  return sum;
}

}  // namespace forsmith
