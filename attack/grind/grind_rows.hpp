#pragma once

#include <functional>
#include <optional>

#include "attack/core/query_rows.hpp"

namespace forsmith {

/// The rows of `grind`'s records, one for each query that landed on a watched instance. A row's note is what the query
/// selected. In a *short* row it is the randomizer instead, from which that is worked out again.
class GrindRows : public QueryRows {
 public:
  /// Some rows of a record, with what each selected.
  struct Batch {
    std::span<const std::size_t> rows;
    std::span<const std::uint64_t> instances;
    Rows leaves;
  };
  /// Has an entry for each value of an instance's lowest byte.
  using LowBytes = std::array<bool, 256>;

  /// The rows are short if the label of the queries is given. The key must outlive this.
  GrindRows(const FewTimeKey& key, bool keeps_signatures, const std::optional<Bytes>& label);

  void note(Bytes& data, std::uint64_t offset, const std::uint8_t* signature, std::uint64_t instance,
            const std::uint8_t* leaves) const;

  /// Visits the rows in order. With `wanted`, it may leave out those whose instance's lowest byte is not.
  void read(const Record& record, const std::function<void(const Batch&)>& visit,
            const LowBytes* wanted = nullptr) const;

 private:
  /// For short rows whose queries share a label.
  void select_again(const Record& record, std::span<const std::size_t> rows, Selections& out) const;

  const FewTimeKey* key_;
  std::optional<QueryMessages> messages_;
};

}  // namespace forsmith
