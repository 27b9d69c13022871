#pragma once

#include "experiments/report/report.hpp"
#include "internal/experiments/report/sections.hpp"
