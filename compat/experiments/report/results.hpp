#pragma once

#include "attack/cost_model.hpp"
#include "experiments/report/statistics.hpp"
#include "experiments/runner/runner.hpp"
#include "internal/experiments/report/results.hpp"
