#include "attack/core/search_attack.hpp"

#include <algorithm>

#include "support/little_endian.hpp"

namespace forsmith {
namespace {

// A search record is the number of targets that the job knew of, then each find: target, try and choice.
constexpr std::size_t target_field = 4;
constexpr std::size_t word_field = 8;

}  // namespace

SearchAttack::SearchAttack(AttackContext context) : context_(std::move(context)), finds_(context_.targets.size()) {}

void SearchAttack::search(Record& record) const {
  const std::shared_lock lock(absorbed_mutex_);
  const Range tries = record.job.range;
  append_big_endian(record.data, finds_.size(), target_field);
  for (std::size_t target = 0; target < finds_.size(); ++target) {
    if (has_candidate(target)) continue;
    const std::optional<Find> found = find(target, tries);
    record.work += found ? found->number - tries.first + 1 : tries.count;
    if (!found) continue;
    append_big_endian(record.data, target, target_field);
    append_big_endian(record.data, found->number, word_field);
    append_big_endian(record.data, found->choice, word_field);
  }
}

std::uint64_t SearchAttack::rehearse(Range tries) const {
  const std::optional<Find> found = find(0, tries);
  return found ? found->number - tries.first + 1 : tries.count;
}

void SearchAttack::fold(const Record& record) {
  if (record.job.phase == Phase::search) {
    fold_search(record);
    return;
  }
  const std::scoped_lock lock(absorbed_mutex_);
  standing_.collisions += absorb(record);
}

void SearchAttack::fold_search(const Record& record) {
  const std::scoped_lock lock(finds_mutex_);
  FieldReader fields(record.data);
  const std::size_t known = fields.number(target_field);
  while (!fields.empty()) {
    const Find found{fields.number(target_field, known), fields.number(word_field), fields.number(word_field)};
    // A worker may not have heard of the newest targets yet.
    if (found.target >= finds_.size() || finds_[found.target]) continue;
    finds_[found.target] = found;
    standing_.trials_needed += found.number - record.job.range.first + 1;
  }
  for (const std::optional<Find>& found : std::span(finds_).first(std::min(known, finds_.size()))) {
    if (!found) standing_.trials_needed += record.job.range.count;
  }
}

bool SearchAttack::has_candidate(std::size_t target) const {
  const std::scoped_lock lock(finds_mutex_);
  return finds_[target].has_value();
}

std::vector<Bytes> SearchAttack::assemble(std::span<const std::size_t> targets, const Transcript& transcript) const {
  std::vector<Find> finds;
  for (const std::size_t target : targets) finds.push_back(finds_[target].value());
  return build(finds, transcript);
}

TryValues::TryValues(ByteView base) : base_(to_bytes(base)), bytes_(base.size()) {
  base_.resize(std::max(bytes_, word_field));
  rows_.resize(batch_size * base_.size());
  copy_rows(repeated(base_), packed_out(rows_.data(), base_.size()), batch_size);
}

Rows TryValues::operator()(Range tries) {
  const OutRows rows = packed_out(rows_.data(), base_.size());
  const std::uint64_t start = load_little_endian(base_.data(), word_field) + tries.first;
  for (std::size_t i = 0; i < tries.count; ++i) store_little_endian(start + i, rows[i], word_field);
  return readable(rows.part(0, bytes_));
}

Rows TryValues::listed(std::uint64_t base, std::span<const std::uint32_t> offsets) {
  const OutRows rows = packed_out(rows_.data(), base_.size());
  const std::uint64_t start = load_little_endian(base_.data(), word_field) + base;
  for (std::size_t i = 0; i < offsets.size(); ++i) store_little_endian(start + offsets[i], rows[i], word_field);
  return readable(rows.part(0, bytes_));
}

std::uint32_t TryValues::low_word(std::uint64_t number) const {
  return static_cast<std::uint32_t>(load_little_endian(base_.data(), word_field) + number);
}

Bytes TryValues::operator[](std::uint64_t number) {
  const Rows value = (*this)({number, 1});
  return {value.data, value.data + bytes_};
}

}  // namespace forsmith
