#pragma once

#include "internal/schemes/sphincs256/suite.hpp"
#include "schemes/hashes/node_hashes.hpp"
#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/trees/forest.hpp"
