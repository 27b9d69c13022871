#pragma once

#include "internal/mitigations/patched_sphincs_plus.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
