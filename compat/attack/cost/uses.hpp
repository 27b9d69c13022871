#pragma once

#include "internal/analysis/cost/uses.hpp"
