#pragma once

#include "internal/schemes/sphincs_plus/fors.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
