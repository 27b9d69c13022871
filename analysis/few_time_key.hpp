#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "analysis/cost/subset.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/digest.hpp"

namespace forsmith {

/// Where a signature's few-time half lies, and what it costs. It is R, perhaps more, then k *openings* of one leaf
/// each, then the hypertree's signature.
struct FewTimeShape : ForsShape {
  /// The next two only name the family, for programs that ask. Forsmith itself reads the structure, further down.
  bool is_horst = false;
  bool is_patched = false;
  bool top_bit_first = false;

  std::size_t r_bytes = 0;
  /// The start of a signature that fixes its instance and its leaves.
  std::size_t prefix_bytes = 0;
  std::size_t openings_offset = 0;
  std::size_t opening_bytes = 0;
  std::size_t signature_bytes = 0;

  /// The calls of the hash primitive in one try, which is one digest. The other costs are in tries.
  double try_hashes = 1;
  double prefix_cost = 0;
  double openings_cost = 0;
  double signature_cost = 0;

  /// All k leaves come from one tree.
  bool has_one_tree = false;
  /// The signature states its instance, so a forger may pick any.
  bool states_instance = false;
  /// The few-time key derives from the message, so no two messages share one.
  bool keyed_by_message = false;

  /// What a try chooses, and a signature starts with: R, and under FORS+C its counter.
  [[nodiscard]] std::size_t randomizer_bytes() const { return r_bytes + (z > 0 ? sphincs_plus::counter_bytes : 0); }
  [[nodiscard]] unsigned trees() const { return has_one_tree ? 1 : k; }
  [[nodiscard]] unsigned tree_of(unsigned opening) const { return has_one_tree ? 0 : opening; }
  [[nodiscard]] std::size_t leaves_bytes() const { return bytes_for_bits(std::size_t{k} * a); }
  [[nodiscard]] std::size_t offset_of(unsigned opening) const { return openings_offset + opening * opening_bytes; }
  [[nodiscard]] std::size_t hypertree_offset() const { return offset_of(k); }
  [[nodiscard]] std::uint32_t leaf(const std::uint8_t* leaves, unsigned opening) const {
    return sphincs_plus::bit_group(leaves, a, opening, top_bit_first);
  }
};

/// The instance and the packed leaves that each of a batch of signatures selects. An instance is its number in the
/// hypertree's bottom layer, cut to 64 bits.
struct Selections {
  static constexpr std::size_t capacity = 512;
  static_assert(capacity >= NumberedMessages::batch_size);

  std::array<std::uint64_t, capacity> instances{};
  Rows leaves{};
  Bytes storage{};
  /// The rows that select nothing, because the verifier would reject their FORS+C counter.
  std::array<bool, capacity> rejected{};
};

/// What anyone can work out about a key's few-time signatures, from its public half.
class FewTimeKey : public Interface {
 public:
  static constexpr std::uint64_t every_instance = ~std::uint64_t{0};

  explicit FewTimeKey(const FewTimeShape& shape) : shape_(shape) {}

  [[nodiscard]] const FewTimeShape& shape() const { return shape_; }

  /// Calls `visit(row, instance, leaves)` for each signature whose instance `is_wanted`, as none past `last_wanted` is.
  template <class IsWanted, class Visit>
  void for_each_wanted(const NumberedMessages& messages, Rows prefixes, std::uint64_t last_wanted, Selections& batch,
                       const IsWanted& is_wanted, const Visit& visit) const {
    messages.for_each_batch(framed(messages.label), [&](std::size_t first, const MessageBatch& part) {
      observe(part, prefixes.from(first), last_wanted, batch);
      const auto instances = std::span(batch.instances).first(part.count);
      for (auto found = instances.begin(); (found = std::find_if(found, instances.end(), is_wanted)) != instances.end();
           ++found) {
        const auto row = static_cast<std::size_t>(found - instances.begin());
        visit(first + row, *found, batch.leaves[row]);
      }
    });
  }

  /// What the signatures on `label` followed by each of `numbers` select. `count` is at most `Selections::capacity`.
  void observe_listed(ByteView label, Rows numbers, Rows prefixes, std::size_t count, Selections& out) const {
    const Message head = framed(label);
    observe({&head, numbers, count}, prefixes, every_instance, out);
  }

  /// What one valid signature selects.
  virtual void observe_one(ByteView message, const Framing& framing, ByteView signature, Selections& out) const = 0;

  /// What these randomizers would select for a message in the unpatched scheme. HORST leaves the instances alone.
  virtual void aim(Rows r, std::size_t count, ByteView message, Selections& out) const = 0;

  /// A sieve for the randomizers that would send a message to an instance that passes the filter. They are `randomizer`
  /// with the number in place of its first bytes, little-endian. A scheme offers one only for speed.
  [[nodiscard]] virtual std::optional<SievePlan> sieve(ByteView /*randomizer*/, ByteView /*message*/,
                                                       InstanceFilter /*filter*/) const {
    return std::nullopt;
  }

 private:
  /// A message as the scheme hashes it.
  [[nodiscard]] virtual Message framed(ByteView message) const { return message; }
  /// One batch of framed messages. The leaves of an instance past `last_watched` need not be written.
  virtual void observe(const MessageBatch& messages, Rows prefixes, std::uint64_t last_watched,
                       Selections& out) const = 0;

  FewTimeShape shape_;
};

[[nodiscard]] bool has_few_time_keys(const Scheme& scheme);
/// Throws InputError for a scheme that has none. The key must not outlive the scheme.
[[nodiscard]] std::unique_ptr<FewTimeKey> make_few_time_key(const Scheme& scheme, ByteView public_key);
[[nodiscard]] FewTimeShape few_time_shape(const Scheme& scheme);

}  // namespace forsmith
