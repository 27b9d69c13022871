#include "schemes/sphincs_plus/wots_c.hpp"

#include <algorithm>
#include <functional>

#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/counter_search.hpp"

namespace forsmith::sphincs_plus {
namespace {

class ConstantSumEncoding final : public OneTimeEncoding {
 public:
  [[nodiscard]] unsigned chains(const Parameters& set) const override { return ConstantSum(set).chains(); }
  [[nodiscard]] std::size_t trailer_bytes(const Parameters& /*set*/) const override { return counter_bytes; }

  [[nodiscard]] Digits encode(const HashSuite& suite, const Position& key, ByteView value,
                              ByteSpan trailer) const override {
    const Parameters& set = suite.parameters();
    const ConstantSum code(set);
    const CountedNode node(suite, key, value);
    const std::uint32_t counter = first_counter([&](std::uint32_t first, std::size_t count) {
      Bytes digests(count * set.n);
      node.digests(first, count, digests.data());
      std::size_t row = 0;
      while (row < count && !code.accepts(&digests[row * set.n], set.sum)) ++row;
      return row;
    });
    store_big_endian(counter, trailer.data(), counter_bytes);
    Bytes digest(set.n);
    node.digests(counter, 1, digest.data());
    return code.digits(digest.data());
  }

  [[nodiscard]] std::optional<Digits> decode(const HashSuite& suite, const Position& key, ByteView value,
                                             ByteView trailer) const override {
    const Parameters& set = suite.parameters();
    const auto counter = static_cast<std::uint32_t>(load_big_endian(trailer.data(), counter_bytes));
    if (counter == 0) return std::nullopt;
    Bytes digest(set.n);
    CountedNode(suite, key, value).digests(counter, 1, digest.data());
    const ConstantSum code(set);
    if (!code.accepts(digest.data(), set.sum)) return std::nullopt;
    return code.digits(digest.data());
  }
};

}  // namespace

const OneTimeEncoding& constant_sum_encoding() {
  static const ConstantSumEncoding encoding;
  return encoding;
}

CountedNode::CountedNode(const HashSuite& suite, const Position& key, ByteView node)
    : suite_(&suite), address_(Address::Type::wots_counter, key), masked_node_(suite.parameters().n) {
  // A robust set takes its mask from the address with the counter at 0, so one mask serves every try.
  if (suite.parameters().variant == Variant::robust) suite.chain_mask(address_, masked_node_.data());
  std::ranges::transform(masked_node_, node, masked_node_.begin(), std::bit_xor<std::uint8_t>());
}

void CountedNode::digests(std::uint32_t first, std::size_t count, std::uint8_t* out) const {
  std::vector<Address> addresses(count, address_);
  for (Address& address : addresses) address.set(first++, 0);
  // In every family, PRF is the hash of a chain step without its mask.
  suite_->prf(addresses, masked_node_, out);
}

}  // namespace forsmith::sphincs_plus
