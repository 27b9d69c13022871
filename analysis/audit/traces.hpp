#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "analysis/audit/anatomy.hpp"
#include "analysis/audit/origins.hpp"

namespace forsmith {

/// What the tests of the signer keep of one signature. Longer values are kept as fingerprints.
struct Trace {
  struct Layer {
    std::uint64_t chains = 0;
    std::uint64_t path = 0;

    bool operator==(const Layer&) const = default;
  };

  Dissection parts{};
  std::uint64_t message = 0;
  std::uint64_t r = 0;
  std::vector<Layer> layers{};

  [[nodiscard]] std::size_t memory_bytes() const;
};

/// The traces of different signatures, numbered in the order of arrival.
class Traces {
 public:
  /// A one-time key that a signature uses.
  struct KeyUse {
    sphincs_plus::Position key;
    std::uint32_t signature = 0;
  };

  explicit Traces(const Anatomy& anatomy) : anatomy_(&anatomy) {}

  std::uint32_t add(const Origin& origin, Trace trace);

  [[nodiscard]] const Anatomy& anatomy() const { return *anatomy_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(traces_.size()); }
  [[nodiscard]] const Trace& operator[](std::uint32_t number) const { return traces_[number]; }
  [[nodiscard]] Origin origin(std::uint32_t number) const { return origins_[number]; }
  [[nodiscard]] sphincs_plus::Position key(std::uint32_t number, unsigned layer) const;
  /// Empty if they are not known.
  [[nodiscard]] ByteView digits(std::uint32_t number, unsigned layer) const;

  /// The valid signatures, without those that repeat the message and R of another.
  [[nodiscard]] std::vector<std::uint32_t> independent() const;
  /// The key that each signature uses on a layer. Uses of one key are adjacent, the valid signatures' first.
  [[nodiscard]] std::vector<KeyUse> uses(unsigned layer) const;

  /// -log2 of the chance that a try passes through a one-time key of this layer that the signatures have shown. A
  /// forgery that reuses their upper layers cannot be cheaper. Above the top layer it is 0.
  [[nodiscard]] double bits_to_reach(unsigned layer) const;

 private:
  const Anatomy* anatomy_;
  std::deque<Trace> traces_;
  Origins origins_;
};

/// `layer 2, tree 5, key pair 1`.
[[nodiscard]] std::string key_text(const sphincs_plus::Position& key);

}  // namespace forsmith
