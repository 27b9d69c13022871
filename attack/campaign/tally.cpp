#include "attack/campaign/tally.hpp"

namespace forsmith {

void Tally::add(const Record& record) {
  ++jobs;
  if (record.job.phase == Phase::search) {
    trials += record.work;
    search_end = record.job.range.end();
    return;
  }
  queries += record.work;
  if (record.is_lost()) lost += record.work;
  fetched += record.fetched;
  query_seconds += static_cast<double>(record.microseconds) * 1e-6;
  query_end = record.job.range.end();
  if (record.refused) {
    refused_job = record.job.id;
    skipped += record.job.range.count - record.work;
  }
}

}  // namespace forsmith
