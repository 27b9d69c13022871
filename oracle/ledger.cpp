#include "oracle/ledger.hpp"

#include <fmt/format.h>

#include "oracle/ledger/log.hpp"
#include "oracle/ledger/temporary.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {

Ledger::Ledger(const LedgerRules& rules) : Ledger(rules, std::make_unique<TemporaryStore>()) {}

Ledger::Ledger(const LedgerRules& rules, std::filesystem::path file)
    : Ledger(rules, std::make_unique<LogStore>(std::move(file))) {}

void Ledger::create(const std::filesystem::path& file) { LogStore::create(file); }

void Ledger::enter(const NumberedMessages& messages) { enter(MessageRange::of(messages)); }

void Ledger::enter(ByteView message) { enter(MessageRange::of(message)); }

void Ledger::enter(const MessageRange& range) {
  std::unique_lock lock(mutex_);
  const std::uint64_t charge = rules_.count_repeats ? range.size() : store_->count_new(range);
  if (charge > 0) {
    if (const std::uint64_t spent = store_->queries(); rules_.budget && spent + charge > *rules_.budget) {
      throw BudgetSpent(fmt::format("{} of {} queries are spent, and this needs {}", spent, *rules_.budget, charge));
    }
    store_->add(range, charge);
    ++entered_;
  }
  // Even a repeat waits, since the thread that entered it first may still be flushing.
  const std::uint64_t entries = entered_;
  lock.unlock();
  flush(entries);
}

bool Ledger::contains(ByteView message) const {
  const MessageRange range = MessageRange::of(message);
  const std::scoped_lock lock(mutex_);
  return store_->count_new(range) == 0;
}

std::uint64_t Ledger::queries() const {
  const std::scoped_lock lock(mutex_);
  return store_->queries();
}

void Ledger::flush(std::uint64_t entries) {
  const std::scoped_lock flushing(flush_mutex_);
  if (flushed_ >= entries) return;
  // After one failure the kernel forgets the pages, so a later success would prove nothing.
  if (flush_failed_) throw EnvironmentError("the ledger could not be flushed to disk; restart the oracle");
  std::unique_lock lock(mutex_);
  const std::uint64_t covered = entered_;
  lock.unlock();
  flush_failed_ = true;
  store_->flush();
  flush_failed_ = false;
  flushed_ = covered;
}

}  // namespace forsmith::oracle
