#pragma once

#include "internal/schemes/trees/chains.hpp"
#include "schemes/support/rows.hpp"
