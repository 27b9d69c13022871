#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "attack/campaign/result.hpp"
#include "attack/campaign/state.hpp"

namespace forsmith {

/// Signatures by the number of their target.
using SignaturesByTarget = std::map<std::size_t, Bytes>;

/// Whether each of these verifies. It runs on all threads.
[[nodiscard]] std::vector<bool> verify_forgeries(const Scheme& scheme, ByteView public_key,
                                                 std::span<const Forgery> forgeries);

/// Reads a campaign's forgeries from Redis, a few at a time, and verifies each. `take` gets those that pass and returns
/// whether to read on. Returns how many failed.
std::size_t read_verified_forgeries(CampaignStore& store, const Scheme& scheme, const Definition& definition,
                                    const std::function<bool(SignaturesByTarget)>& take);

/// What the verifier and the oracle made of a batch of candidates.
struct JudgedBatch {
  SignaturesByTarget forged{};
  /// How many the verifier rejected.
  std::size_t rejected = 0;
  /// The targets that the oracle has itself signed.
  std::vector<std::size_t> already_signed{};
  std::uint64_t signatures_fetched = 0;
};

/// Assembles the candidates of these targets and has them judged. Throws Interrupted once a stop is requested.
[[nodiscard]] JudgedBatch assemble_and_judge(CampaignState& state, OracleLink& oracle,
                                             std::span<const std::size_t> targets, const std::stop_token& stop);

}  // namespace forsmith
