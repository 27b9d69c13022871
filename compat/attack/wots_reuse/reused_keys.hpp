#pragma once

#include "internal/analysis/patched/reused_keys.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
