#pragma once

#include "internal/schemes/kernels/party_simulation.hpp"
