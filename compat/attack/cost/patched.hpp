#pragma once

#include "internal/analysis/cost/patched.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
