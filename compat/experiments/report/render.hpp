#pragma once

#include "experiments/report/document.hpp"
#include "internal/experiments/report/render.hpp"
