#pragma once

#include "internal/experiments/runner/settings.hpp"
#include "schemes/support/errors.hpp"
