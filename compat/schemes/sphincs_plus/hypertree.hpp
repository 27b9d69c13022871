#pragma once

#include "internal/schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
