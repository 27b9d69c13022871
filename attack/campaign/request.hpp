#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "attack/campaign/reconnect.hpp"
#include "attack/campaign/result.hpp"
#include "attack/campaign/store/address.hpp"
#include "attack/campaign/users_signer.hpp"
#include "attack/core/oracle_link.hpp"
#include "oracle/source.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/planted/flaw.hpp"
#include "schemes/sieve/device_choice.hpp"

namespace forsmith {

/// What a campaign may spend. Each limit counts over all of its runs, and a later run may change it.
struct Limits {
  std::optional<std::uint64_t> max_queries{};
  std::optional<double> max_seconds{};
  /// The limit holds for each process and for Redis, separately.
  double memory_bytes = 0x1p31;
  /// Queries to make even if fewer would do, so that two schemes can be given the same number.
  std::uint64_t least_queries = 0;
  /// Offline tries, shared equally among the targets that are searched for.
  std::optional<std::uint64_t> max_trials{};
};

/// Without a limit on time, work that is predicted to take longer than this is not begun.
inline constexpr double longest_unasked_seconds = 86'400;

/// The description of a campaign, for its leader and for its workers. Whatever is left out comes from the campaign
/// that is already stored, from the oracle or from a default.
struct ForgeRequest {
  std::optional<std::string> scheme{};
  std::optional<std::string> attack{};
  /// The messages to forge signatures on.
  std::vector<Bytes> targets{};
  std::optional<std::filesystem::path> folder{};
  /// Servers that all hold one key. Without these or `sources`, the campaign makes a key and a private oracle.
  std::vector<oracle::Endpoint> oracles{};
  /// Without one, a private Redis is started.
  std::optional<RedisAddress> redis{};
  /// The campaign's name in Redis.
  std::optional<std::string> campaign{};
  /// Fixes the private oracle's key and the forger's choices.
  std::optional<Bytes> seed{};
  /// Ask for whole signatures even if the oracle can give prefixes.
  bool whole_signatures = false;
  Limits limits{};
  Backend backend = Backend::fastest;
  /// The `forsmith` program, which serves as the private oracle. If this is empty, the private oracle runs inside this
  /// process, where no worker can reach it.
  std::filesystem::path program = "forsmith";
  Supervision supervision{};
  /// The leader calls this a few times a second, with a result that lists no forgeries.
  std::function<void(const CampaignResult&)> progress{};
  /// The caller's own sources of signatures, which all hold one key. They cannot be stored, so every run of the
  /// campaign must be given them again.
  std::vector<oracle::OpenSource> sources{};
  /// What the private oracle signs with. A folder never names a program to run, so every run must be given it again.
  UsersSigner signer{};
  /// A file with the key that the signer must have.
  std::optional<std::filesystem::path> public_key{};
  /// The flaw to plant in the private oracle. For any other signer, it is the flaw to assume.
  std::optional<Flaw> flaw{};
  /// `Capture::as_source_of` sets this, with `sources`.
  std::optional<CaptureTerms> capture{};
  /// Runs the search and the private oracle's scans. It is the processor, unless `open_engine` gives another.
  Engine engine{};

  [[nodiscard]] bool has_private_oracle() const { return oracles.empty() && sources.empty(); }
  /// Whether the signatures come from this library's own signer, whose speed the cost models know.
  [[nodiscard]] bool has_built_in_signer() const { return has_private_oracle() && !signer; }
};

}  // namespace forsmith
