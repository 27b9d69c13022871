#pragma once

#include "attack/campaign/result.hpp"
#include "internal/experiments/runner/run_record.hpp"
