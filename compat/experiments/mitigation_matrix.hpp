#pragma once

#include "experiments/laboratory.hpp"
#include "internal/experiments/mitigation_matrix.hpp"
