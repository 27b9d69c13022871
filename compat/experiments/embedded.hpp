#pragma once

#include "internal/experiments/embedded.hpp"
