#include <array>

#include "schemes/hashes/ascon.hpp"
#include "schemes/hashes/haraka.hpp"
#include "schemes/hashes/sha2.hpp"
#include "schemes/hashes/shake.hpp"
#include "schemes/hashes/skinny.hpp"
#include "schemes/sphincs_plus/haraka_suite.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
#include "schemes/sphincs_plus/sha2_suite.hpp"
#include "schemes/sphincs_plus/sponge_suite.hpp"

namespace forsmith::sphincs_plus {
namespace {

struct FamilyEntry {
  std::unique_ptr<HashSuite> (*make)(const Parameters&, ByteView pk_seed, Backend);
  std::vector<Backend> (*backends)();
};

template <class Suite>
std::unique_ptr<HashSuite> make_own_suite(const Parameters& parameters, ByteView pk_seed, Backend backend) {
  return std::make_unique<Suite>(parameters, pk_seed, backend);
}

template <HashFunction (*Sponge)(Backend)>
std::unique_ptr<HashSuite> make_sponge_suite(const Parameters& parameters, ByteView pk_seed, Backend backend) {
  return std::make_unique<SpongeSuite>(parameters, pk_seed, Sponge(backend));
}

/// In the order of `Family`.
constexpr std::array family_entries = {
    FamilyEntry{make_own_suite<Sha2Suite>, sha2_backends},
    FamilyEntry{make_sponge_suite<shake256>, shake_backends},
    FamilyEntry{make_own_suite<HarakaSuite>, haraka_backends},
    FamilyEntry{make_sponge_suite<ascon_hash>, ascon_backends},
    FamilyEntry{make_sponge_suite<skinny_hash>, skinny_backends},
};

}  // namespace

std::unique_ptr<HashSuite> make_suite(const Parameters& parameters, ByteView pk_seed, Backend backend) {
  return family_entries.at(static_cast<std::size_t>(parameters.family)).make(parameters, pk_seed, backend);
}

std::vector<Backend> suite_backends(const Parameters& parameters) {
  return family_entries.at(static_cast<std::size_t>(parameters.family)).backends();
}

}  // namespace forsmith::sphincs_plus
