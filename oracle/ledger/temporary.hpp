#pragma once

#include <optional>

#include "oracle/ledger/database.hpp"
#include "oracle/ledger/store.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith::oracle {

/// A store that ends with the process. It starts in memory, and moves to a database in TMPDIR once it grows.
class TemporaryStore final : public LedgerStore {
 public:
  /// `most_in_memory` counts ranges. The default takes about 25 MB.
  explicit TemporaryStore(std::size_t most_in_memory = std::size_t{1} << 18U) : most_in_memory_(most_in_memory) {}

  [[nodiscard]] std::uint64_t queries() const override { return store_->queries(); }
  [[nodiscard]] std::uint64_t count_new(const MessageRange& range) const override { return store_->count_new(range); }
  void add(const MessageRange& range, std::uint64_t charge) override;
  void flush() override {}

 private:
  std::size_t most_in_memory_;
  std::optional<MemoryStore> memory_{std::in_place};
  std::optional<ScratchFolder> folder_;
  std::optional<DatabaseStore> database_;
  LedgerStore* store_ = &*memory_;
};

}  // namespace forsmith::oracle
