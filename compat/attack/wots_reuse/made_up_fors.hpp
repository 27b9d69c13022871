#pragma once

#include "internal/attack/core/sphincs_plus/made_up.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
