#pragma once

#include "internal/analysis/cost/subset.hpp"
