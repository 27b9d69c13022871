#pragma once

#include "internal/schemes/sphincs_plus/hash_suite.hpp"
#include "schemes/hashes/hash_function.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
