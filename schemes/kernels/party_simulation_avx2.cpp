#include "schemes/kernels/party_simulation_template.hpp"

namespace forsmith::kernels {

using Wire256 = std::uint64_t __attribute__((vector_size(32)));
constinit const PartySimulationKernel party_simulation_avx2 = party_simulation_over<Wire256>;

}  // namespace forsmith::kernels
