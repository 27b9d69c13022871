#pragma once

#include "internal/schemes/picnic/circuit_builder.hpp"
#include "schemes/picnic/circuit.hpp"
