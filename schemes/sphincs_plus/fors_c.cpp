#include "schemes/sphincs_plus/fors_c.hpp"

#include "schemes/sphincs_plus/counter_search.hpp"

namespace forsmith::sphincs_plus {

void write_fors_counter(const PublicKey& key, const Message& framed, ByteSpan randomizer) {
  // This holds any zero field, and kernels store a whole word faster than part of one.
  constexpr std::size_t output_bytes = 8;
  const Parameters& set = key.set();
  const EndingsHash h_msg = key.suite->start_h_msg(randomizer.first(set.n), key.root, framed);
  const std::uint32_t counter = first_counter([&](std::uint32_t first, std::size_t count) {
    Bytes storage(count * (output_bytes + counter_bytes));
    const OutRows outputs = packed_out(storage.data(), output_bytes);
    const OutRows counters = packed_out(outputs[count], counter_bytes);
    for (std::size_t row = 0; row < count; ++row) store_big_endian(first + row, counters[row], counter_bytes);
    h_msg(readable(counters), count, outputs);
    std::size_t row = 0;
    while (row < count && !has_zero_bits(outputs[row], set.z)) ++row;
    return row;
  });
  store_big_endian(counter, &randomizer[set.n], counter_bytes);
}

Bytes counted_digest(const PublicKey& key, ByteView randomizer, const Message& framed, std::size_t bytes) {
  const Parameters& set = key.set();
  const ByteView counter = randomizer.subspan(set.n, counter_bytes);
  if (load_big_endian(counter.data(), counter_bytes) == 0) return {};
  Bytes output(zero_field_bytes(set.z) + bytes);
  key.suite->h_msg(repeated(randomizer.first(set.n)), key.root, {&framed, repeated(counter)},
                   packed_out(output.data(), output.size()));
  return has_zero_bits(output.data(), set.z) ? to_bytes(ByteView(output).last(bytes)) : Bytes();
}

}  // namespace forsmith::sphincs_plus
