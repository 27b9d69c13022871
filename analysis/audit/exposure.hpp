#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "analysis/audit/anatomy.hpp"

namespace forsmith {

struct InstanceExposure {
  /// Cut to 64 bits; `position` has it whole.
  std::uint64_t instance = 0;
  std::uint64_t uses = 0;
  /// The share of its leaves that signatures have revealed.
  double revealed_share = 0;
  /// -log2 of the chance that random leaves are all revealed here.
  double bits = 0;
  /// The bottom-layer key that signs it. The instance's number is tree * 2^subtree_height + leaf.
  sphincs_plus::Position position{};
  unsigned subtree_height = 0;

  /// The whole number, in decimal.
  [[nodiscard]] std::string number() const;
};

/// What the valid signatures of a capture give away. Bits are infinite if nothing is.
struct ExposureReport {
  std::uint64_t signatures = 0;
  std::uint64_t duplicates = 0;
  /// Signatures that share their R with an earlier one.
  std::uint64_t repeated_r = 0;
  std::uint64_t instances_used = 0;
  std::uint64_t most_uses = 0;
  /// -log2 of the chance that a try selects only revealed leaves. For a patched scheme, the try aims at the message
  /// with the most revealed FORS key.
  double subset_bits = 0;
  /// -log2 of the chance of one try of `wots-reuse`. Only a patched scheme has it.
  std::optional<double> wots_reuse_bits{};
  /// The most revealed first. A patched scheme has no FORS instances.
  std::vector<InstanceExposure> instances{};
};

/// Keeps a few words of each valid signature, and sums up what they reveal.
class Exposure {
 public:
  /// What is kept of one signature. Fingerprints of 64 bits stand for the longer values.
  struct Entry {
    std::uint64_t instance = 0;
    /// Of the message with its framing.
    std::uint64_t message = 0;
    std::uint64_t r = 0;
    Bytes leaves{};
    /// The bottom-layer key and the value that it signed. Only a patched scheme needs them.
    std::optional<sphincs_plus::Anchor> anchor{};
    /// The bits of the instance's number from the 64th up.
    std::uint32_t instance_high = 0;
  };

  Exposure(const Scheme& scheme, ByteView public_key) : Exposure(make_anatomy(scheme, public_key)) {}
  explicit Exposure(std::shared_ptr<const Anatomy> anatomy);

  /// The entry for a signature of the right length. Safe from any thread.
  [[nodiscard]] Entry read(ByteView message, const Framing& framing, ByteView signature) const;
  /// The same for one that is already dissected.
  [[nodiscard]] Entry read(const Message& message, const Framing& framing, ByteView signature,
                           const Dissection& parts) const;
  void add(const Entry& entry);

  /// Lists at most `most_instances`.
  [[nodiscard]] ExposureReport report(std::size_t most_instances);
  /// The subset bound if the other's signatures count too.
  [[nodiscard]] double subset_bits_with(const Exposure& other) const;

 private:
  struct Kept {
    std::uint64_t instance;
    std::uint64_t message;
    std::uint64_t r;
    /// Its place among the packed leaves.
    std::uint64_t row : 34;
    std::uint64_t instance_high : 30;
  };
  using Run = std::ranges::subrange<std::deque<Kept>::const_iterator>;

  /// Sorts by a field, and visits each run of signatures that share it.
  template <class Field>
  void for_each_run(const Field& field, const std::function<void(const Run&)>& visit);
  void copy_leaves(const Kept& kept, Bytes& out) const;
  [[nodiscard]] InstanceExposure revealed_by(const Run& run) const;

  std::shared_ptr<const Anatomy> anatomy_;
  std::unique_ptr<LeakMeter> designed_reuse_;
  std::uint64_t added_ = 0;
  // Deques, since a vector would briefly take three times its size when it grows.
  std::deque<Kept> kept_;
  std::deque<std::uint8_t> leaves_;
};

}  // namespace forsmith
