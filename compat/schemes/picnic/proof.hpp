#pragma once

#include "internal/schemes/picnic/proof.hpp"
#include "schemes/picnic/proof_system.hpp"
