#pragma once

#include "attack/margin/estimate.hpp"
#include "experiments/report/document.hpp"
#include "experiments/report/results.hpp"
#include "internal/experiments/report/report.hpp"
