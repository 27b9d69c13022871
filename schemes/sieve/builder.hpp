#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "schemes/sieve/plan.hpp"

namespace forsmith {

/// A byte of a candidate's hash input, known before the candidate is.
struct Symbol {
  enum class Kind : std::uint8_t { constant, number, output };

  Kind kind = Kind::constant;
  /// The constant, or which byte of the number or of the step's state this is.
  std::uint8_t byte = 0;
  std::size_t step = 0;
};
using Symbols = std::vector<Symbol>;

[[nodiscard]] Symbols constant_symbols(ByteView bytes);
/// The four bytes of the candidate's number.
[[nodiscard]] Symbols number_symbols(std::endian order);
[[nodiscard]] Symbols joined(std::initializer_list<Symbols> parts);

/// Turns a chain of hashes on symbols into a sieve's steps. Blocks that only hold constants, up to the first that does
/// not, are absorbed here once.
class SieveBuilder {
 public:
  /// Longer chains, which come of long messages, get no sieve.
  static constexpr std::size_t most_steps = 64;

  explicit SieveBuilder(const HashFunction& function) : function_(function) {}

  [[nodiscard]] const HashFunction& function() const { return function_; }

  /// The first `out_bytes` of the hash of a message that depends on the number. Only a sponge gives more than a digest.
  [[nodiscard]] Symbols hash(Symbols message, std::size_t out_bytes);

  /// A sieve for the candidates whose `digest`, masked, equals `value`. It tests only the aligned four bytes with the
  /// most bits of the mask, so others may pass too. Returns nothing if no kernel can run the steps. Throws
  /// EnvironmentError if the fused kernel disagrees with the ordinary one.
  [[nodiscard]] std::optional<SievePlan> finish(const Symbols& digest, ByteView mask, ByteView value,
                                                const Symbols& kept = {}) const;

 private:
  void add_step(std::span<const Symbol> block, const HashState* start);
  /// The words that a string of whole cells of output is made of. Nothing for any other string.
  [[nodiscard]] std::optional<std::vector<SieveWord>> words_of(std::span<const Symbol> symbols) const;

  HashFunction function_;
  std::vector<SieveStep> steps_;
  bool is_runnable_ = function_.kernel->sieve.sift != nullptr;
};

}  // namespace forsmith
