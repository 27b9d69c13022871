#include "schemes/picnic/binding.hpp"

#include "schemes/picnic/chain_binding.hpp"
#include "schemes/picnic/commitments.hpp"

namespace forsmith::picnic {
namespace {

/// Picnic: the challenge hashes every output share and a commitment to every view.
class CommitmentBinding final : public Binding {
 public:
  explicit CommitmentBinding(const ProofSystem& system) : commitments_(system) {}

  RowHash commit(const Views& views, ByteView /*secret*/) override { return commitments_.commit_and_absorb(views); }

  Proof open(const Views& views, const Challenges& challenges) override {
    Proof proof = views.open(challenges);
    commitments_.give_unopened(proof);
    return proof;
  }

  RowHash recommit(const Views& views, const Proof& proof) override {
    commitments_.take_unopened(proof);
    return commitments_.commit_and_absorb(views);
  }

 private:
  Commitments commitments_;
};

}  // namespace

std::unique_ptr<Binding> make_binding(const ProofSystem& system) {
  if (system.set().wots) return std::make_unique<ChainBinding>(system);
  return std::make_unique<CommitmentBinding>(system);
}

}  // namespace forsmith::picnic
