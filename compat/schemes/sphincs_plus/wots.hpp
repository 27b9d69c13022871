#pragma once

#include "internal/schemes/sphincs_plus/wots.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
