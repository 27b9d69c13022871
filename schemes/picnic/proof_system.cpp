#include "schemes/picnic/proof_system.hpp"

#include <array>
#include <utility>

#include "schemes/hashes/shake.hpp"

namespace forsmith::picnic {
namespace {

using SimulationBuild = Build<kernels::PartySimulationKernel>;

constexpr std::array simulation_builds = {
#ifdef __x86_64__
    SimulationBuild{Backend::avx2, &kernels::party_simulation_avx2},
#endif
    SimulationBuild{Backend::portable, &kernels::party_simulation_portable},
};

}  // namespace

ProofSystem::ProofSystem(Parameters set, Backend backend)
    : set_(std::move(set)),
      backend_(backend),
      kernel_(choose_build<kernels::PartySimulationKernel>(simulation_builds, backend).table),
      xof_(set_.seed_bytes == 16 ? shake128(backend) : shake256(backend)) {}

RowHash ProofSystem::hash(Domain domain) const {
  return RowHash(xof_).absorb(std::array{static_cast<std::uint8_t>(domain)});
}

Challenges ProofSystem::challenges(const RowHash& committed, const PublicKey& key, ByteView salt,
                                   const Message& message) const {
  return all_challenges(committed.digest({key.ciphertext, key.plaintext, salt, &message}, set_.digest_bytes()));
}

Challenges ProofSystem::all_challenges(ByteView digest) const {
  Challenges challenges;
  challenges.reserve(set_.repetitions);
  read_challenges(digest, [&](std::uint8_t challenge) {
    challenges.push_back(challenge);
    return true;
  });
  return challenges;
}

// Hashing takes most of the time, and Keccak has every build that the simulation has.
std::vector<Backend> ProofSystem::backends() { return shake_backends(); }

}  // namespace forsmith::picnic
