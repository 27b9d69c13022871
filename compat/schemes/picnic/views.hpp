#pragma once

#include "internal/schemes/picnic/views.hpp"
#include "schemes/picnic/proof.hpp"
#include "schemes/picnic/proof_system.hpp"
#include "schemes/support/rows.hpp"
