#pragma once

#include "experiments/laboratory.hpp"
#include "internal/experiments/runner/experiment_file.hpp"
