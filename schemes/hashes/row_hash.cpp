#include "schemes/hashes/row_hash.hpp"

#include <algorithm>

#include "schemes/trees/chains.hpp"

namespace forsmith {

/// Padded rows in the first-level cache, as a kernel wants them. What the rows share is written once.
class RowHash::Stage {
 public:
  /// Leaves `spare` bytes for the caller after the columns.
  Stage(const RowHash& hash, std::span<const Column> columns, std::size_t spare, std::size_t count)
      : columns_(columns), columns_offset_(hash.pending_bytes_), spare_offset_(columns_offset_) {
    const HashFunction& function = hash.function_;
    for (const Column& column : columns) spare_offset_ += column.bytes();
    const std::size_t length = spare_offset_ + spare;
    batch_ = hash.batch(function.blocks(length));
    const std::size_t stride = batch_.blocks * function.block_bytes;
    const std::size_t fitting = stride * most_rows <= local_.size() ? most_rows : widest_kernel;
    capacity_ = std::min(count, fitting);
    if (capacity_ * stride > local_.size()) heap_.resize(capacity_ * stride);
    rows_ = packed_out(heap_.empty() ? local_.data() : heap_.data(), stride);
    batch_.rows = rows_.data;
    batch_.stride = stride;

    std::uint8_t* next = std::copy_n(hash.pending_.data(), hash.pending_bytes_, rows_.data);
    for (const Column& column : columns) {
      if (column.rows.stride != 0) {
        mark_varying(static_cast<std::size_t>(next - rows_.data), column.rows.bytes);
        next += column.rows.bytes;
      } else if (column.message != nullptr) {
        column.message->read([&](ByteView piece) { next = std::ranges::copy(piece, next).out; });
      } else {
        next = std::copy_n(column.rows.data, column.rows.bytes, next);
      }
    }
    std::fill(next, rows_[1], 0);
    function.pad({rows_.data + length, stride - length}, hash.absorbed_ - hash.pending_bytes_ + length);
    copy_rows({rows_.data, stride, 0}, rows_.from(1), capacity_ - 1);
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t spare_offset() const { return spare_offset_; }
  [[nodiscard]] OutRows spare(std::size_t bytes) const { return rows_.part(spare_offset_, bytes); }
  [[nodiscard]] BlockBatch& batch() { return batch_; }

  void mark_varying(std::size_t offset, std::size_t bytes) {
    constexpr std::size_t chunk = 16;
    const auto chunks_below = [](std::size_t end) {
      return low_mask(static_cast<unsigned>(std::min<std::size_t>(end, 64)));
    };
    batch_.shared_chunks &= chunks_below(offset / chunk) | ~chunks_below(divide_up(offset + bytes, chunk));
  }

  void load(std::size_t first, std::size_t count) const {
    std::size_t offset = columns_offset_;
    for (const Column& column : columns_) {
      if (column.rows.stride != 0) copy_rows(column.rows.from(first), rows_.part(offset, column.rows.bytes), count);
      offset += column.bytes();
    }
  }

 private:
  static constexpr std::size_t widest_kernel = 16;
  /// A multiple of every kernel's width.
  static constexpr std::size_t most_rows = 48;

  std::span<const Column> columns_;
  std::size_t columns_offset_;
  std::size_t spare_offset_;
  std::size_t capacity_;
  OutRows rows_;
  BlockBatch batch_;
  Bytes heap_;
  alignas(64) std::array<std::uint8_t, 12 * 1024> local_;
};

namespace {

void run_kernel(const HashFunction& function, BlockBatch& batch, const OutRows& out, std::size_t count) {
  batch.count = count;
  batch.out = out.data;
  batch.out_bytes = out.bytes;
  batch.out_stride = out.stride;
  function.kernel->hash(batch);
}

}  // namespace

BlockBatch RowHash::batch(std::size_t blocks) const {
  return {.start = function_.initial.data(),
          .block_bytes = function_.block_bytes,
          .blocks = blocks,
          .shared_chunks = ~std::uint64_t{0},
          .constants = function_.constants};
}

void RowHash::absorb_blocks(const std::uint8_t* blocks, std::size_t count) {
  if (count == 0) return;
  BlockBatch whole = batch(count);
  whole.rows = blocks;
  whole.keep_state = true;
  run_kernel(function_, whole, packed_out(function_.initial.data(), function_.state_bytes), 1);
}

RowHash& RowHash::absorb(ByteView bytes) {
  const std::size_t block = function_.block_bytes;
  absorbed_ += bytes.size();
  if (pending_bytes_ > 0) {
    const std::size_t taken = std::min(block - pending_bytes_, bytes.size());
    std::copy_n(bytes.data(), taken, pending_.data() + pending_bytes_);
    bytes = bytes.subspan(taken);
    pending_bytes_ += taken;
    if (pending_bytes_ < block) return *this;
    absorb_blocks(pending_.data(), 1);
  }
  absorb_blocks(bytes.data(), bytes.size() / block);
  pending_bytes_ = bytes.size() % block;
  std::ranges::copy(bytes.last(pending_bytes_), pending_.data());
  return *this;
}

void RowHash::hash(std::span<const Column> columns, OutRows out, std::size_t count) const {
  if (count == 0) return;
  // A lone message that is short costs less to copy than to absorb piece by piece.
  constexpr std::size_t longest_staged = 4096;
  const auto is_shared = [&](const Column& column) { return count == 1 || column.rows.stride == 0; };
  std::size_t shared = 0;
  std::size_t shared_bytes = pending_bytes_;
  for (; shared < columns.size() && is_shared(columns[shared]); ++shared) shared_bytes += columns[shared].bytes();
  if (shared_bytes >= (count == 1 ? longest_staged : function_.block_bytes) && function_.least_padding != 0) {
    RowHash longer = *this;
    for (const Column& column : columns.first(shared)) {
      if (column.message != nullptr) column.message->read([&](ByteView piece) { longer.absorb(piece); });
      longer.absorb({column.rows.data, column.rows.bytes});
    }
    longer.hash(columns.subspan(shared), out, count);
    return;
  }
  Stage stage(*this, columns, 0, count);
  for (std::size_t first = 0; first < count; first += stage.capacity()) {
    const std::size_t rows = std::min(stage.capacity(), count - first);
    stage.load(first, rows);
    run_kernel(function_, stage.batch(), out.from(first), rows);
  }
}

Bytes RowHash::digest(std::initializer_list<Column> columns, std::size_t bytes) const {
  Bytes out(bytes);
  hash(columns, packed_out(out.data(), bytes), 1);
  return out;
}

void RowHash::iterate(std::initializer_list<Column> columns, OutRows nodes, std::span<const unsigned> steps) const {
  if (steps.empty()) return;
  Stage stage(*this, columns, nodes.bytes, steps.size());
  const std::size_t counter_offset = stage.spare_offset() - 1;
  stage.mark_varying(counter_offset, 1 + nodes.bytes);
  const OutRows staged = stage.spare(nodes.bytes);

  // The blocks before the counter stay the same along a chain, so each chain absorbs them once.
  BlockBatch head = stage.batch();
  head.blocks = counter_offset / function_.block_bytes;
  head.keep_state = true;
  Bytes storage(head.blocks == 0 ? 0 : stage.capacity() * function_.state_bytes);
  const OutRows states = packed_out(storage.data(), function_.state_bytes);
  BlockBatch rest = stage.batch();
  if (head.blocks != 0) {
    rest.start = states.data;
    rest.start_stride = states.stride;
    rest.rows += head.blocks * function_.block_bytes;
    rest.blocks -= head.blocks;
    rest.shared_chunks = 0;
  }

  for (std::size_t first = 0; first < steps.size(); first += stage.capacity()) {
    const std::size_t rows = std::min(stage.capacity(), steps.size() - first);
    stage.load(first, rows);
    copy_rows(readable(nodes.from(first)), staged, rows);
    if (head.blocks != 0) run_kernel(function_, head, states, rows);
    in_lockstep(steps.subspan(first, rows), [&](unsigned /*step*/, std::size_t running) {
      run_kernel(function_, rest, staged, running);
      const OutRows counters{staged.data - 1, 1, staged.stride};
      for (std::size_t i = 0; i < running; ++i) ++*counters[i];
    });
    copy_rows(readable(staged), nodes.from(first), rows);
  }
}

}  // namespace forsmith
