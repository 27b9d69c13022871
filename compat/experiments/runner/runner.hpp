#pragma once

#include "experiments/runner/experiment_file.hpp"
#include "experiments/runner/run_record.hpp"
#include "internal/experiments/runner/runner.hpp"
