#pragma once

#include <concepts>
#include "attack/campaign/crew.hpp"
#include "internal/attack/campaign/reconnect.hpp"

namespace forsmith {

/// A template, so that `{}` as the second argument is not ambiguous.
template <std::same_as<Contribution> Counts>
void ride_out_restarts(const Supervision& supervision, const Counts& contribution,
                       const std::function<void()>& session) {
  ride_out_restarts(supervision, contribution.signs_of_health, session);
}

}  // namespace forsmith
