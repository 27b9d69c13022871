#pragma once

#include "attack/few_time/key.hpp"
#include "attack/wots_reuse/reused_keys.hpp"
#include "internal/analysis/audit/exposure.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
