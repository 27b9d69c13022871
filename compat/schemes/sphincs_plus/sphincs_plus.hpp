#pragma once

#include "internal/schemes/sphincs_plus/sphincs_plus.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
