#pragma once

#include <cstdint>
#include <deque>
#include <functional>

namespace forsmith {

/// Finds nodes that stand in two places. When it is full it keeps only the nodes with the lowest fingerprints, so a
/// node that it keeps is found in every place where it stands.
class NodeSample {
 public:
  struct Sighting {
    std::uint64_t fingerprint = 0;
    std::uint32_t signature = 0;
    /// The node's number within the signature.
    std::uint16_t node = 0;
    /// A short hash of the place. A node that is seen again in the same place is kept once.
    std::uint16_t place = 0;
  };

  explicit NodeSample(std::size_t node_bytes) : node_bytes_(node_bytes) {}

  [[nodiscard]] bool wants(std::uint64_t fingerprint) const { return fingerprint <= highest_; }
  /// Takes a node that it `wants`, and holds at most `capacity` sightings.
  void add(const Sighting& sighting, std::size_t capacity);

  /// Calls `visit` with the first sighting of each node that has several, and each of its others. Returns how many
  /// such pairs chance gives on average.
  double for_each_repeat(const std::function<void(const Sighting&, const Sighting&)>& visit);

  /// The share of all nodes that is kept.
  [[nodiscard]] double share() const { return static_cast<double>(highest_) * 0x1p-64; }
  [[nodiscard]] std::size_t memory_bytes() const { return sightings_.size() * sizeof(Sighting); }

 private:
  /// Sorts the sightings, and drops those that repeat a node in its place.
  void compact();

  std::size_t node_bytes_;
  std::uint64_t highest_ = ~std::uint64_t{0};
  std::deque<Sighting> sightings_;
};

}  // namespace forsmith
