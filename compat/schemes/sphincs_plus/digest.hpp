#pragma once

#include "internal/schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
