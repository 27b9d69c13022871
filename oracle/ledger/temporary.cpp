#include "oracle/ledger/temporary.hpp"

namespace forsmith::oracle {

void TemporaryStore::add(const MessageRange& range, std::uint64_t charge) {
  if (memory_ && memory_->ranges().size() >= most_in_memory_) {
    folder_.emplace();
    DatabaseStore::create(folder_->path(), {}, *memory_);
    store_ = &database_.emplace(folder_->path());
    memory_.reset();
  }
  store_->add(range, charge);
}

}  // namespace forsmith::oracle
