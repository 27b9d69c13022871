#include "schemes/hashes/kernel_rate.hpp"

#include <algorithm>
#include <ctime>

namespace forsmith {
namespace {

double thread_cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double kernel_rate(const BlockKernel& kernel, const BlockBatch& batch, double seconds) {
  // Reading this clock is a system call, so it must be rare.
  constexpr std::size_t batches_per_reading = 64;
  const double begin = thread_cpu_seconds();
  for (std::size_t batches = batches_per_reading;; batches += batches_per_reading) {
    for (std::size_t i = 0; i < batches_per_reading; ++i) kernel.hash(batch);
    const double spent = thread_cpu_seconds() - begin;
    if (spent >= seconds) return static_cast<double>(batches * batch.count * batch.blocks) / spent;
  }
}

}  // namespace

double kernel_calls_per_second(const HashFunction& function, std::chrono::duration<double> duration) {
  constexpr std::size_t rows = 96;
  constexpr std::size_t long_row_blocks = 8;
  // Every row is the same memory. Only the one-block rows are marked as shared: there the hint saves a kernel nothing
  // but loads, while on longer rows it could save hashing too.
  const Bytes row(long_row_blocks * function.block_bytes);
  Bytes out(rows * function.state_bytes);
  BlockBatch batch{.start = function.initial.data(),
                   .rows = row.data(),
                   .block_bytes = function.block_bytes,
                   .blocks = 1,
                   .count = rows,
                   .out = out.data(),
                   .out_bytes = std::min<std::size_t>(16, function.digest_bytes),
                   .out_stride = function.state_bytes,
                   .shared_chunks = ~std::uint64_t{0},
                   .constants = function.constants};
  const double short_rows = kernel_rate(*function.kernel, batch, duration.count() / 2);
  if (function.least_padding == 0) return short_rows;
  batch.blocks = long_row_blocks;
  batch.shared_chunks = 0;
  return std::max(short_rows, kernel_rate(*function.kernel, batch, duration.count() / 2));
}

}  // namespace forsmith
