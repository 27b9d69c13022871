#pragma once

#include "internal/experiments/scheme_speed.hpp"
#include "schemes/scheme.hpp"
