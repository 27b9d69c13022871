#pragma once

#include <memory>

#include "schemes/picnic/views.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::picnic {

/// What stands between the views of one signature and its challenge: the only place where PICNIC+WOTS differs from
/// Picnic. `commit` and `recommit` return the challenge hash H_1, which has absorbed all that comes before the public
/// key.
class Binding : public Interface {
 public:
  [[nodiscard]] virtual RowHash commit(const Views& views, ByteView secret) = 0;
  /// After `commit`. The proof borrows from the views and from this object.
  [[nodiscard]] virtual Proof open(const Views& views, const Challenges& challenges) = 0;
  /// The verifier's side of `commit`.
  [[nodiscard]] virtual RowHash recommit(const Views& views, const Proof& proof) = 0;
};

[[nodiscard]] std::unique_ptr<Binding> make_binding(const ProofSystem& system);

}  // namespace forsmith::picnic
