#pragma once

#include "internal/schemes/sphincs256/digest.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/digest.hpp"
