#pragma once

#include "internal/attack/wots_reuse/made_up_fors.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
