#include "schemes/sphincs_plus/one_time_encoding.hpp"

#include <algorithm>

#include "schemes/sphincs_plus/digest.hpp"

namespace forsmith::sphincs_plus {
namespace {

class ChecksumEncoding final : public OneTimeEncoding {
 public:
  [[nodiscard]] unsigned chains(const Parameters& set) const override {
    return set.message_digits() + set.checksum_digits();
  }
  [[nodiscard]] Digits encode(const HashSuite& suite, const Position& /*key*/, ByteView value,
                              ByteSpan /*trailer*/) const override {
    return wots_digits(suite.parameters(), value);
  }
  [[nodiscard]] std::optional<Digits> decode(const HashSuite& suite, const Position& /*key*/, ByteView value,
                                             ByteView /*trailer*/) const override {
    return wots_digits(suite.parameters(), value);
  }
};

}  // namespace

const OneTimeEncoding& checksum_encoding() {
  static const ChecksumEncoding encoding;
  return encoding;
}

Digits wots_digits(const Parameters& set, ByteView value) {
  const unsigned bits = set.log2_w();
  const unsigned message_digits = set.message_digits();
  // The last digit may reach past the value, and is then padded with zero bits.
  Bytes padded(set.n + 1);
  std::ranges::copy(value.first(set.n), padded.begin());
  Digits digits(message_digits + set.checksum_digits());
  unsigned checksum = 0;
  for (unsigned i = 0; i < message_digits; ++i) {
    digits[i] = bit_group(padded.data(), bits, i, true);
    checksum += set.w - 1 - digits[i];
  }
  for (std::size_t i = digits.size(); i-- > message_digits; checksum >>= bits) digits[i] = checksum & (set.w - 1);
  return digits;
}

}  // namespace forsmith::sphincs_plus
