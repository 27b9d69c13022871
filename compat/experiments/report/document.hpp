#pragma once

#include "internal/experiments/report/document.hpp"
