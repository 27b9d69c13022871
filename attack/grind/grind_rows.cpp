#include "attack/grind/grind_rows.hpp"

#include <algorithm>

namespace forsmith {

GrindRows::GrindRows(const FewTimeKey& key, bool keeps_signatures, const std::optional<Bytes>& label)
    : QueryRows(label ? short_grind_note_bytes(key.shape()) : grind_note_bytes(key.shape()),
                keeps_signatures ? key.shape().signature_bytes : 0),
      key_(&key),
      messages_(label) {}

void GrindRows::note(Bytes& data, std::uint64_t offset, const std::uint8_t* signature, std::uint64_t instance,
                     const std::uint8_t* leaves) const {
  std::uint8_t* const room = add(data, offset, signature);
  if (messages_) {
    room[0] = static_cast<std::uint8_t>(instance);
    std::copy_n(signature, key_->shape().prefix_bytes, room + 1);
  } else {
    store_big_endian(instance, room, grind_instance_bytes);
    std::copy_n(leaves, key_->shape().leaves_bytes(), room + grind_instance_bytes);
  }
}

void GrindRows::read(const Record& record, const std::function<void(const Batch&)>& visit,
                     const LowBytes* wanted) const {
  const Rows all = notes(record);
  const std::size_t total = count(record);
  const auto epoch_of = [&](std::size_t row) {
    return query_number(record, row) / NumberedMessages::numbers_per_label;
  };
  Selections selected;
  std::array<std::size_t, Selections::capacity> rows{};
  for (std::size_t next = 0; next < total;) {
    std::size_t size = 0;
    if (messages_) {
      for (const std::uint64_t epoch = epoch_of(next); next < total && size < rows.size() && epoch_of(next) == epoch;
           ++next) {
        if (wanted == nullptr || (*wanted)[*all[next]]) rows[size++] = next;
      }
      if (size == 0) continue;
      select_again(record, std::span(rows).first(size), selected);
    } else {
      selected.leaves = all.from(next).part(grind_instance_bytes, key_->shape().leaves_bytes());
      for (; next < total && size < rows.size(); ++next, ++size) {
        rows[size] = next;
        selected.instances[size] = load_big_endian(all[next], grind_instance_bytes);
      }
    }
    visit({std::span(rows).first(size), std::span(selected.instances).first(size), selected.leaves});
  }
}

void GrindRows::select_again(const Record& record, std::span<const std::size_t> rows, Selections& out) const {
  constexpr std::size_t number_bytes = NumberedMessages::number_bytes;
  const Rows all = notes(record);
  const std::size_t prefix_bytes = key_->shape().prefix_bytes;
  Bytes storage(rows.size() * (number_bytes + prefix_bytes));
  const OutRows listed = packed_out(storage.data(), number_bytes + prefix_bytes);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    store_big_endian(query_number(record, rows[i]), listed[i], number_bytes);
    std::copy_n(all[rows[i]] + 1, prefix_bytes, listed[i] + number_bytes);
  }
  key_->observe_listed(messages_.value().label_of(query_number(record, rows[0])),
                       readable(listed.part(0, number_bytes)), readable(listed.part(number_bytes, prefix_bytes)),
                       rows.size(), out);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (static_cast<std::uint8_t>(out.instances[i]) != *all[rows[i]]) throw_damaged_record();
  }
}

}  // namespace forsmith
