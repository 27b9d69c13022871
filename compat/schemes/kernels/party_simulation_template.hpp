#pragma once

#include "internal/schemes/kernels/party_simulation_template.hpp"
#include "schemes/kernels/party_simulation.hpp"
