#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "attack/core/disclosure.hpp"
#include "attack/core/oracle_link.hpp"
#include "attack/core/record.hpp"
#include "schemes/planted/flaw.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sieve/engine.hpp"

namespace forsmith {

/// All that an attack is told. There is no secret key in it.
struct AttackContext {
  const Scheme* scheme = nullptr;
  Bytes public_key{};
  std::vector<Bytes> targets{};
  /// The forger's choices derive from it.
  Bytes seed{};
  bool hedged = false;
  unsigned watched_bits = 0;
  /// What is known to be wrong with the signer.
  std::optional<Flaw> flaw{};
  Engine engine{};
  /// The label of the queries, if the records have short rows.
  std::optional<Bytes> short_rows_label{};

  /// Bytes that depend only on the seed and the arguments.
  [[nodiscard]] Bytes derive(std::string_view purpose, ByteView input, std::size_t bytes) const;
};

/// Where the parts of a forgery come from.
struct Transcript {
  using Visit = std::function<void(const Record&)>;

  OracleLink* oracle = nullptr;
  /// Reads every stored record again, in no set order.
  std::function<void(const Visit&)> scan;
};

struct Standing {
  /// The queries that revealed something worth recording.
  std::uint64_t collisions = 0;
  /// Without the overshoot of the last jobs. By default, every query was needed.
  std::optional<std::uint64_t> queries_needed{};
  std::uint64_t trials_needed = 0;
};

/// One way to forge. The campaign loop decides what to do next and where; an attack only does the work and remembers
/// what it is told. Every process of a campaign folds the same records in the same order, so all agree.
class Attack : public Interface {
 public:
  // Jobs run on any number of threads at once, also beside `fold`.

  /// Returns the data of the job's record.
  [[nodiscard]] virtual Bytes query(OracleLink& /*oracle*/, Range /*numbers*/) { return {}; }
  /// If not, a worker reads no record until it has to search.
  [[nodiscard]] virtual bool queries_use_records() const { return true; }
  /// Fills in the work and the data of a record that has its job.
  virtual void search(Record& /*record*/) const {}
  /// Makes at most `tries` tries and discards them, to be timed. Returns how many it made.
  [[nodiscard]] virtual std::uint64_t rehearse(Range tries) const = 0;

  // The rest is called by one thread.

  virtual void fold(const Record& record) = 0;
  /// For one target, given what has been folded.
  [[nodiscard]] virtual double success_per_try() const { return 0; }
  [[nodiscard]] virtual bool has_candidate(std::size_t target) const = 0;
  /// A signature for each of these targets, which have candidates. Only the verifier can say if it is a forgery.
  [[nodiscard]] virtual std::vector<Bytes> assemble(std::span<const std::size_t> targets,
                                                    const Transcript& transcript) const = 0;
  [[nodiscard]] virtual Standing standing() const = 0;
  /// Candidates with the same number are made of the same signatures, so it saves fetches to assemble them together.
  [[nodiscard]] virtual std::uint64_t assembly_group(std::size_t /*target*/) const { return 0; }

  // An attack that overrides these two can be explained. They are called once every record has been folded.

  /// Tells what each signature in a query record showed, in the order of the queries.
  virtual void list_disclosures(const Record& /*record*/, const DisclosureVisit& /*visit*/) const {}
  /// `forgery` is this attack's, for this target, and verifies.
  [[nodiscard]] virtual std::optional<ForgeryRecipe> recipe(std::size_t /*target*/, ByteView /*forgery*/) const {
    return std::nullopt;
  }
};

/// Reads the fields of a record's data in turn. Running past its end is an EnvironmentError.
class FieldReader {
 public:
  explicit FieldReader(ByteView data) : rest_(data) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] ByteView bytes(std::size_t count);
  /// Big endian, and below `limit`.
  [[nodiscard]] std::uint64_t number(std::size_t width, std::uint64_t limit = ~std::uint64_t{0});

 private:
  ByteView rest_;
};

[[noreturn]] void throw_damaged_record();

}  // namespace forsmith
