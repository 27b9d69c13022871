#pragma once

#include "internal/analysis/cost/plan.hpp"
