#include "schemes/hashes/hash_function.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schemes/hashes/row_hash.hpp"
#include "support/errors.hpp"

namespace forsmith {
namespace {

/// The fingerprint, with at most so many of its messages in a batch.
std::uint64_t fingerprint_in_batches(const HashFunction& function, std::size_t largest_batch) {
  constexpr std::size_t bytes = 32;
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const std::size_t count : {23U, 13U}) {
    Bytes storage(count * bytes);
    for (std::size_t i = 0; i < storage.size(); ++i) storage[i] = static_cast<std::uint8_t>(i + i / 256);
    const OutRows rows = packed_out(storage.data(), bytes);
    for (std::size_t first = 0; first < count; first += largest_batch) {
      RowHash(function).hash({readable(rows.from(first))}, rows.from(first), std::min(largest_batch, count - first));
    }
    for (const std::uint8_t byte : storage) sum = (sum ^ byte) * 0x100000001b3;
  }
  return sum;
}

}  // namespace

HashFunction HashPrimitive::on(Backend ceiling) const {
  const Build<BlockKernel>& build = choose_build(builds_, ceiling);
  HashFunction function = function_;
  function.kernel = build.table;
  const unsigned bit = 1U << static_cast<unsigned>(build.backend);
  if ((checked_ & bit) == 0) {
    // Full batches reach every lane of the widest kernel, and small ones the kernels that take what it leaves.
    const auto is_wrong = [&](std::size_t rows) {
      return fingerprint_in_batches(function, rows) != known_fingerprint_;
    };
    if (is_wrong(23) || is_wrong(7) || is_wrong(4)) {
      throw EnvironmentError(
          fmt::format("the {} back end computes {} wrongly on this machine; choose another `backend`",
                      backend_name(build.backend), function.name));
    }
    checked_ |= bit;
  }
  return function;
}

std::uint64_t fingerprint(const HashFunction& function) { return fingerprint_in_batches(function, 23); }

}  // namespace forsmith
