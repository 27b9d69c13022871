#include "schemes/sphincs_plus/hash_suite.hpp"

#include "schemes/trees/chains.hpp"

namespace forsmith::sphincs_plus {

void HashSuite::chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const {
  std::vector<Address> addresses(starts.begin(), starts.end());
  in_lockstep(steps, [&](unsigned /*step*/, std::size_t running) {
    const auto active = std::span(addresses).first(running);
    hash(active, packed(nodes, parameters().n), nodes);
    for (Address& address : active) address.next_step();
  });
}

void HashSuite::hash_endings(const Address& address, ByteView start, Rows endings, std::size_t count,
                             std::uint8_t* out) const {
  Bytes storage(count * (start.size() + endings.bytes));
  const OutRows inputs = packed_out(storage.data(), start.size() + endings.bytes);
  copy_rows(repeated(start), inputs, count);
  copy_rows(endings, inputs.part(start.size(), endings.bytes), count);
  hash(std::vector(count, address), readable(inputs), out);
}

EndingsHash HashSuite::start_h_msg(ByteView r, ByteView pk_root, const Message& head) const {
  return [this, r, pk_root, &head](Rows endings, std::size_t count, OutRows out) {
    h_msg(repeated(r), pk_root, {&head, endings, count}, out);
  };
}

void HashSuite::add_rows(Rows from, OutRows to, std::size_t count) {
  for (std::size_t row = 0; row < count; ++row) {
    const std::uint8_t* const source = from[row];
    std::uint8_t* const target = to[row];
#pragma omp simd
    for (std::size_t i = 0; i < from.bytes; ++i) target[i] ^= source[i];
  }
}

}  // namespace forsmith::sphincs_plus
