#pragma once

#include "attack/few_time/key.hpp"
#include "internal/analysis/sphincs256/horst_key.hpp"
#include "internal/analysis/sphincs_plus/fors_key.hpp"
#include "schemes/sphincs256/sphincs256.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
