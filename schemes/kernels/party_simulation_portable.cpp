#include "schemes/kernels/party_simulation_template.hpp"

namespace forsmith::kernels {

// Every x86-64 and AArch64 processor has vectors of this size.
using Wire128 = std::uint64_t __attribute__((vector_size(16)));
constinit const PartySimulationKernel party_simulation_portable = party_simulation_over<Wire128>;

}  // namespace forsmith::kernels
