#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "analysis/cost_model.hpp"
#include "schemes/planted/flaw.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

// How campaigns of the attacks on flawed signers are planned. Each result may outlive the scheme.

namespace forsmith {

using MakeCostModel = std::function<std::unique_ptr<CostModel>(const AttackSetting&)>;

[[nodiscard]] MakeCostModel rebuild_campaign_model(const sphincs_plus::SphincsPlus& scheme);
/// A signer that signs twice is planned for as if it did not, so that it is given a fair trial.
[[nodiscard]] MakeCostModel graft_campaign_model(const sphincs_plus::SphincsPlus& scheme, Flaw flaw);
/// Its queries are offline: see `Forecast::as_reported`.
[[nodiscard]] MakeCostModel steer_campaign_model(const sphincs_plus::SphincsPlus& scheme);

// The sizes of what these attacks store, as in analysis/models/footprint.hpp.

/// An instance is noted as its tree, then its leaf.
inline constexpr std::size_t noted_instance_bytes = 8 + 4;

/// A note of `rebuild` is the instance, then each tree's leaf in four bytes and its secret.
[[nodiscard]] inline std::size_t rebuild_note_bytes(const sphincs_plus::Parameters& set) {
  return noted_instance_bytes + std::size_t{set.k} * (4 + set.n);
}

/// The lowest layer that `graft` keeps. No search for R reaches a key further down.
[[nodiscard]] unsigned lowest_grafted_layer(const sphincs_plus::Parameters& set);

/// A note of `graft` is the instance and whether the signature is valid. Each kept layer's digits and bytes follow.
[[nodiscard]] inline std::size_t graft_note_bytes(const sphincs_plus::Parameters& set) {
  return noted_instance_bytes + 1 + (set.d - lowest_grafted_layer(set)) * (set.chains() + set.layer_bytes());
}

}  // namespace forsmith
