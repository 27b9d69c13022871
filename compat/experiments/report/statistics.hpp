#pragma once

#include "internal/experiments/report/statistics.hpp"
