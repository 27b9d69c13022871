#pragma once

#include <mutex>
#include <optional>
#include <shared_mutex>
#include <vector>

#include "attack/core/attack.hpp"

namespace forsmith {

/// An attack that tries numbered values offline, for each target, until one suits what the queries revealed.
class SearchAttack : public Attack {
 public:
  explicit SearchAttack(AttackContext context);

  void search(Record& record) const final;
  [[nodiscard]] std::uint64_t rehearse(Range tries) const final;
  void fold(const Record& record) final;
  [[nodiscard]] bool has_candidate(std::size_t target) const final;
  [[nodiscard]] std::vector<Bytes> assemble(std::span<const std::size_t> targets,
                                            const Transcript& transcript) const final;
  [[nodiscard]] Standing standing() const final { return standing_; }
  [[nodiscard]] std::uint64_t assembly_group(std::size_t target) const final { return finds_[target].value().choice; }

 protected:
  struct Find {
    std::size_t target = 0;
    std::uint64_t number = 0;
    /// What the try was aimed at, in the attack's own terms. Later queries may change the best choice.
    std::uint64_t choice = 0;
  };

  /// Takes in a query record, and returns how many collisions it held. No search runs meanwhile.
  virtual std::uint64_t absorb(const Record& /*record*/) { return 0; }
  /// The first try that succeeds.
  [[nodiscard]] virtual std::optional<Find> find(std::size_t target, Range tries) const = 0;
  [[nodiscard]] virtual std::vector<Bytes> build(std::span<const Find> finds, const Transcript& transcript) const = 0;

  [[nodiscard]] const AttackContext& context() const { return context_; }

 private:
  void fold_search(const Record& record);

  AttackContext context_;
  mutable std::shared_mutex absorbed_mutex_;
  mutable std::mutex finds_mutex_;
  std::vector<std::optional<Find>> finds_;
  Standing standing_;
};

/// The values that a search tries: a fixed string with the try's number added into its first bytes.
class TryValues {
 public:
  static constexpr std::size_t batch_size = 512;

  explicit TryValues(ByteView base);

  /// At most `batch_size`. Valid until the next call.
  [[nodiscard]] Rows operator()(Range tries);
  [[nodiscard]] Bytes operator[](std::uint64_t number);

  /// The values of the tries `base + offsets[i]`, `batch_size` at most. Valid until the next call.
  [[nodiscard]] Rows listed(std::uint64_t base, std::span<const std::uint32_t> offsets);
  /// The first four bytes of a try's value, as a little-endian number. It counts up with the try, and wraps round.
  [[nodiscard]] std::uint32_t low_word(std::uint64_t number) const;

  /// Calls `visit(first, values, count)` for each batch until it returns something, and returns that.
  template <class Visit>
  auto first_success(Range tries, const Visit& visit) -> decltype(visit(0, Rows(), 0)) {
    for (std::uint64_t first = tries.first; first < tries.end(); first += batch_size) {
      const std::size_t count = std::min<std::uint64_t>(batch_size, tries.end() - first);
      if (auto found = visit(first, (*this)({first, count}), count)) return found;
    }
    return {};
  }

 private:
  Bytes base_;
  std::size_t bytes_;
  Bytes rows_;
};

}  // namespace forsmith
