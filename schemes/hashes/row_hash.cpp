#include "schemes/hashes/row_hash.hpp"

#include <algorithm>
#include <vector>

#include "schemes/trees/chains.hpp"

namespace forsmith {

/// Padded rows in the first-level cache, as a kernel wants them. What the rows share is written once.
class RowHash::Stage {
 public:
  /// Leaves `spare` bytes for the caller after the columns.
  Stage(const RowHash& hash, std::span<const Column> columns, std::size_t spare, std::size_t count)  // NOLINT(*-init)
      : hash_(&hash), columns_(columns) {
    const HashFunction& function = hash.function_;
    spare_offset_ = hash.pending_bytes_;
    for (const Column& column : columns) spare_offset_ += column.bytes();
    const std::size_t length = spare_offset_ + spare;
    blocks_ = divide_up(length + function.least_padding, function.block_bytes);
    const std::size_t stride = blocks_ * function.block_bytes;
    capacity_ = std::min(count, std::max(widest_kernel, local_.size() / stride / widest_kernel * widest_kernel));
    if (capacity_ * stride > local_.size()) heap_.resize(capacity_ * stride);
    rows_ = packed_out(heap_.empty() ? local_.data() : heap_.data(), stride);

    std::fill_n(rows_.data, stride, 0);
    std::uint8_t* next = std::copy_n(hash.pending_.data(), hash.pending_bytes_, rows_.data);
    for (const Column& column : columns) {
      if (column.message != nullptr) {
        column.message->read([&](ByteView piece) { next = std::ranges::copy(piece, next).out; });
      } else {
        next = std::copy_n(column.rows.data, column.rows.bytes, next);
      }
    }
    function.pad({rows_.data + length, stride - length}, hash.absorbed_ - hash.pending_bytes_ + length);
    copy_rows({rows_.data, stride, 0}, rows_.from(1), capacity_ - 1);
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] OutRows spare(std::size_t bytes) const { return rows_.part(spare_offset_, bytes); }

  void load(std::size_t first, std::size_t count) const {
    std::size_t offset = hash_->pending_bytes_;
    for (const Column& column : columns_) {
      if (column.rows.stride != 0) copy_rows(column.rows.from(first), rows_.part(offset, column.rows.bytes), count);
      offset += column.bytes();
    }
  }

  void finish(OutRows out, std::size_t count) const {
    const HashFunction& function = hash_->function_;
    function.kernels->finish({&hash_->state_, function.block_bytes, blocks_, count, rows_.data, rows_.stride, out.data,
                              out.bytes, out.stride});
  }

 private:
  static constexpr std::size_t widest_kernel = 8;

  const RowHash* hash_;
  std::span<const Column> columns_;
  std::size_t spare_offset_;
  std::size_t blocks_;
  std::size_t capacity_;
  OutRows rows_;
  Bytes heap_;
  alignas(64) std::array<std::uint8_t, 9 * 1024> local_;
};

RowHash& RowHash::absorb(ByteView bytes) {
  const std::size_t block = function_.block_bytes;
  absorbed_ += bytes.size();
  if (pending_bytes_ > 0) {
    const std::size_t taken = std::min(block - pending_bytes_, bytes.size());
    std::copy_n(bytes.data(), taken, pending_.data() + pending_bytes_);
    bytes = bytes.subspan(taken);
    pending_bytes_ += taken;
    if (pending_bytes_ < block) return *this;
    function_.kernels->absorb(state_, pending_.data(), 1, block);
  }
  if (bytes.size() >= block) function_.kernels->absorb(state_, bytes.data(), bytes.size() / block, block);
  pending_bytes_ = bytes.size() % block;
  std::ranges::copy(bytes.last(pending_bytes_), pending_.data());
  return *this;
}

void RowHash::hash(std::span<const Column> columns, OutRows out, std::size_t count) const {
  if (count == 0) return;
  const auto is_shared = [&](const Column& column) { return count == 1 || column.rows.stride == 0; };
  std::size_t shared = 0;
  std::size_t shared_bytes = pending_bytes_;
  for (; shared < columns.size() && is_shared(columns[shared]); ++shared) shared_bytes += columns[shared].bytes();
  if (shared_bytes >= function_.block_bytes) {
    RowHash longer = *this;
    for (const Column& column : columns.first(shared)) {
      if (column.message != nullptr) column.message->read([&](ByteView piece) { longer.absorb(piece); });
      longer.absorb({column.rows.data, column.rows.bytes});
    }
    longer.hash(columns.subspan(shared), out, count);
    return;
  }
  const Stage stage(*this, columns, 0, count);
  for (std::size_t first = 0; first < count; first += stage.capacity()) {
    const std::size_t rows = std::min(stage.capacity(), count - first);
    stage.load(first, rows);
    stage.finish(out.from(first), rows);
  }
}

Bytes RowHash::digest(std::initializer_list<Column> columns, std::size_t bytes) const {
  Bytes out(bytes);
  hash(columns, packed_out(out.data(), bytes), 1);
  return out;
}

void RowHash::iterate(std::initializer_list<Column> columns, OutRows nodes, std::span<const unsigned> steps) const {
  if (steps.empty()) return;
  const Stage stage(*this, columns, nodes.bytes, steps.size());
  const OutRows staged = stage.spare(nodes.bytes);
  for (std::size_t first = 0; first < steps.size(); first += stage.capacity()) {
    const std::size_t rows = std::min(stage.capacity(), steps.size() - first);
    stage.load(first, rows);
    copy_rows(readable(nodes.from(first)), staged, rows);
    in_lockstep(steps.subspan(first, rows), [&](unsigned /*step*/, std::size_t running) {
      stage.finish(staged, running);
      for (std::size_t i = 0; i < running; ++i) ++*(staged[i] - 1);
    });
    copy_rows(readable(staged), nodes.from(first), rows);
  }
}

}  // namespace forsmith
