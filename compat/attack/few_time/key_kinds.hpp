#pragma once

#include "attack/few_time/key.hpp"
#include "internal/attack/few_time/key_kinds.hpp"
#include "schemes/sphincs256/sphincs256.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
