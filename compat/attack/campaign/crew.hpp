#pragma once

#include "attack/campaign/replica.hpp"
#include "attack/campaign/result.hpp"
#include "internal/attack/campaign/worker_pool.hpp"

namespace forsmith {

struct Contribution {
  std::atomic<std::uint64_t> jobs = 0;
  std::atomic<std::uint64_t> queries = 0;
  std::atomic<std::uint64_t> trials = 0;
  std::atomic<std::uint64_t> signs_of_health = 0;
};

struct CrewOptions {
  std::string member;
  unsigned threads = 1;
  bool leads = false;
  std::vector<oracle::Endpoint> replicas{};
  Contribution* contribution = nullptr;
};

class Crew : public WorkerPool {
 public:
  Crew(const Replica& replica, CrewOptions options)
      : WorkerPool(replica, pool_options(replica.definition().oracle, std::move(options))) {}

 private:
  static WorkerPoolOptions pool_options(OracleTerms terms, CrewOptions options) {
    if (!options.replicas.empty()) terms.replicas = std::move(options.replicas);
    Contribution* const done = options.contribution;
    return {.member = std::move(options.member),
            .threads = options.threads,
            .leads = options.leads,
            .oracle = std::move(terms),
            .on_commit =
                [done](const Record& record) {
                  ++done->jobs;
                  (record.job.phase == Phase::query ? done->queries : done->trials) += record.work;
                },
            .signs_of_health = done == nullptr ? nullptr : &done->signs_of_health};
  }
};

}  // namespace forsmith
