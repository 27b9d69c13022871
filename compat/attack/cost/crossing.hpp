#pragma once

#include "internal/analysis/cost/crossing.hpp"
