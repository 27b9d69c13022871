#include "schemes/sphincs_plus/hash_suite.hpp"

#include "schemes/hashes/shake.hpp"
#include "schemes/sphincs_plus/sponge_suite.hpp"
#include "schemes/support/errors.hpp"
#include "schemes/trees/chains.hpp"

namespace forsmith::sphincs_plus {

void HashSuite::chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const {
  std::vector<Address> addresses(starts.begin(), starts.end());
  in_lockstep(steps, [&](unsigned /*step*/, std::size_t running) {
    const auto active = std::span(addresses).first(running);
    hash(active, packed(nodes, parameters().n), nodes);
    for (Address& address : active) address.next_step();
  });
}

std::unique_ptr<HashSuite> make_suite(const Parameters& parameters, ByteView pk_seed, Backend backend) {
  if (parameters.family != Family::shake) throw InputError("only the SHAKE family is available");
  return std::make_unique<SpongeSuite>(parameters, pk_seed, shake256(backend));
}

std::vector<Backend> suite_backends(const Parameters& /*parameters*/) { return shake_backends(); }

}  // namespace forsmith::sphincs_plus
