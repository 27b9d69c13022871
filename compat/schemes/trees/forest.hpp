#pragma once

#include "internal/schemes/trees/forest.hpp"
#include "schemes/support/rows.hpp"
