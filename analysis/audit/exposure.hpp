#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "analysis/few_time_key.hpp"
#include "analysis/patched/reused_keys.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

struct InstanceExposure {
  std::uint64_t instance = 0;
  std::uint64_t uses = 0;
  /// Of its leaves.
  double revealed_share = 0;
  /// -log2 of the chance that random leaves are all revealed here.
  double bits = 0;
};

/// What the valid signatures of a capture give away. Bits are infinite if nothing is.
struct ExposureReport {
  std::uint64_t signatures = 0;
  std::uint64_t duplicates = 0;
  /// Signatures that share their R with an earlier one.
  std::uint64_t repeated_r = 0;
  std::uint64_t instances_used = 0;
  std::uint64_t most_uses = 0;
  /// For a patched scheme, that of the message with the most revealed FORS key.
  double subset_bits = 0;
  /// For a patched scheme.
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
    /// For a patched scheme.
    std::optional<sphincs_plus::Anchor> anchor{};
  };

  Exposure(const Scheme& scheme, ByteView public_key);

  /// Of a valid signature. Safe from any thread.
  [[nodiscard]] Entry read(ByteView message, const Framing& framing, ByteView signature) const;
  void add(const Entry& entry);

  /// Lists at most `most_instances`.
  [[nodiscard]] ExposureReport report(std::size_t most_instances);

 private:
  struct Kept {
    std::uint64_t instance;
    std::uint64_t message;
    std::uint64_t r;
    std::uint64_t place;
  };
  using Run = std::ranges::subrange<std::deque<Kept>::const_iterator>;

  /// Sorts by a field, and visits each run of signatures that share it.
  void for_each_run(std::uint64_t Kept::* field, const std::function<void(const Run&)>& visit);
  [[nodiscard]] InstanceExposure revealed_by(const Run& run) const;

  std::unique_ptr<FewTimeKey> key_;
  const sphincs_plus::SphincsPlus* patched_ = nullptr;
  std::optional<sphincs_plus::PublicKey> patched_key_;
  std::optional<ReusedKeys> wots_keys_;
  // Deques, since a vector would briefly take three times its size when it grows.
  std::deque<Kept> kept_;
  std::deque<std::uint8_t> leaves_;
};

}  // namespace forsmith
