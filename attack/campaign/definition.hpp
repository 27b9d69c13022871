#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attack/core/oracle_link.hpp"
#include "schemes/planted/flaw.hpp"
#include "support/stored_json.hpp"

namespace forsmith {

/// The newest. Only a campaign with short rows needs it, and any other is stored as format 1.
inline constexpr unsigned campaign_format = 2;
inline constexpr std::size_t most_targets = 10'000;
inline constexpr std::size_t longest_target = std::size_t{64} << 10U;

/// The part of a campaign's request that is stored, with every default filled in. It is all that a worker needs to
/// know, and holds no password and no secret key.
struct Definition {
  std::string scheme{};
  std::string attack{};
  std::vector<Bytes> targets{};
  /// The forger's choices derive from this.
  Bytes seed{};
  OracleTerms oracle{};
  /// A new campaign watches as many instances as its plan chooses, but at least 2^this.
  unsigned watched_bits = 0;
  std::optional<Flaw> flaw{};
  /// As in `Forecast`. The plan of a new campaign chooses it.
  bool short_rows = false;
};

[[nodiscard]] Json to_json_object(const Definition& definition);
/// Throws EnvironmentError, naming `place`, if the text is damaged or of a newer format.
[[nodiscard]] Definition parse_definition(std::string_view text, std::string_view place);

/// The campaign that goes on when `wanted` is asked of `stored`: its new targets, and its way to the oracle. Throws
/// InputError, naming `place`, if they are different campaigns. An empty public key in `wanted` matches any.
[[nodiscard]] Definition resumed(Definition stored, const Definition& wanted, std::string_view place);

/// "forgery 1", "forgery 2" and so on.
[[nodiscard]] std::vector<Bytes> made_up_targets(std::size_t count);

/// The forger's seed for a campaign's. The private oracle's key cannot be had from it.
[[nodiscard]] Bytes forger_seed(ByteView campaign_seed);

}  // namespace forsmith
