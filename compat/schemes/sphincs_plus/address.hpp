#pragma once

#include "internal/schemes/sphincs_plus/address.hpp"
#include "schemes/support/rows.hpp"
