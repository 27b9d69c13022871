#pragma once

#include "internal/schemes/picnic/picnic.hpp"
#include "schemes/picnic/proof_system.hpp"
#include "schemes/scheme.hpp"
#include "schemes/spec.hpp"
