#include "attack/campaign/forgeries.hpp"

#include <algorithm>

#include "support/parallel.hpp"

namespace forsmith {

std::vector<bool> verify_forgeries(const Scheme& scheme, ByteView public_key, std::span<const Forgery> forgeries) {
  // Threads may not share the words of a vector<bool>.
  Bytes verdicts(forgeries.size());
  parallel_for(forgeries.size(), [&](std::size_t i) {
    verdicts[i] = scheme.verify(public_key, forgeries[i].message, forgeries[i].signature) ? 1 : 0;
  });
  return {verdicts.begin(), verdicts.end()};
}

std::size_t read_verified_forgeries(CampaignStore& store, const Scheme& scheme, const Definition& definition,
                                    const std::function<bool(SignaturesByTarget)>& take) {
  const std::size_t step = std::max<std::size_t>(1, (std::size_t{1} << 20U) / scheme.sizes().signature);
  std::size_t failed = 0;
  for (std::size_t first = 0; first < definition.targets.size(); first += step) {
    std::vector<std::size_t> targets;
    std::vector<Forgery> stored;
    for (auto& [target, signature] : store.forgeries(first, std::min(step, definition.targets.size() - first))) {
      targets.push_back(target);
      stored.push_back({definition.targets[target], std::move(signature)});
    }
    if (stored.empty()) continue;
    const std::vector<bool> valid = verify_forgeries(scheme, definition.oracle.public_key, stored);
    SignaturesByTarget passed;
    for (std::size_t i = 0; i < stored.size(); ++i) {
      if (valid[i]) passed[targets[i]] = std::move(stored[i].signature);
    }
    failed += stored.size() - passed.size();
    if (!take(std::move(passed))) break;
  }
  return failed;
}

JudgedBatch assemble_and_judge(CampaignState& state, OracleLink& oracle, std::span<const std::size_t> targets,
                               const std::stop_token& stop) {
  const auto check_stop = [&] {
    if (stop.stop_requested()) throw Interrupted();
  };
  const auto scan = [&](const Transcript::Visit& visit) {
    state.scan([&](const Record& record) {
      check_stop();
      visit(record);
    });
  };
  Record fetching;
  oracle.begin(fetching);
  std::vector<Bytes> candidates = state.attack().assemble(targets, {&oracle, scan});

  const Definition& definition = state.definition();
  JudgedBatch batch{.signatures_fetched = fetching.fetched};
  for (std::size_t i = 0; i < targets.size(); ++i) {
    check_stop();
    const Bytes& message = definition.targets[targets[i]];
    if (!state.scheme().verify(definition.oracle.public_key, message, candidates.at(i))) {
      ++batch.rejected;
    } else if (oracle.judge(message, candidates[i]) == oracle::Verdict::forged) {
      batch.forged[targets[i]] = std::move(candidates[i]);
    } else {
      batch.already_signed.push_back(targets[i]);
    }
  }
  return batch;
}

}  // namespace forsmith
