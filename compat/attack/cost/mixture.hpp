#pragma once

#include "internal/analysis/cost/mixture.hpp"
