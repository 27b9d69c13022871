#pragma once

#include "internal/mitigations/mitigation.hpp"
#include "internal/schemes/sphincs_plus/parameters.hpp"
#include "schemes/spec.hpp"
#include "schemes/support/bytes.hpp"
