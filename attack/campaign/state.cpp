#include "attack/campaign/state.hpp"

#include "schemes/catalogue.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"

namespace forsmith {

CampaignState::CampaignState(CampaignAddress address, std::string_view text, Backend backend, const Engine& engine)
    : address_(std::move(address)),
      store_(address_),
      definition_(parse_definition(text, store_.name())),
      revision_(revision_of(text)),
      scheme_(make_scheme(definition_.scheme, backend)),
      attack_(find_attack(definition_.attack, *scheme_)
                  .make({.scheme = scheme_.get(),
                         .public_key = definition_.oracle.public_key,
                         .targets = definition_.targets,
                         .seed = definition_.seed,
                         .hedged = !definition_.oracle.can_ask_again(),
                         .watched_bits = definition_.watched_bits,
                         .flaw = definition_.flaw,
                         .engine = engine,
                         .short_rows_label =
                             definition_.short_rows ? std::optional(definition_.oracle.label) : std::nullopt})) {}

std::string CampaignState::revision_of(std::string_view text) {
  return to_hex(RowHash(shake256()).digest({as_bytes(text)}, 12));
}

bool CampaignState::advance(std::chrono::milliseconds wait) {
  std::vector<Record> records = store_.read(position_, wait);
  for (Record& record : records) {
    if (const std::uint64_t job = record.job.id; job > tally_.jobs) early_.try_emplace(job, std::move(record));
  }
  while (const auto next = early_.extract(tally_.jobs + 1)) fold(next.mapped());
  return !records.empty();
}

void CampaignState::fold(const Record& record) {
  attack_->fold(record);
  tally_.add(record);
  tally_.standing = attack_->standing();
  query_end_ = tally_.query_end;
}

void CampaignState::scan(const Transcript::Visit& visit) {
  for (std::string position;;) {
    const std::vector<Record> records = store_.read(position, {});
    if (records.empty()) return;
    for (const Record& record : records) visit(record);
  }
}

}  // namespace forsmith
