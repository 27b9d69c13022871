#pragma once

#include "attack/audit/line_reader.hpp"
#include "internal/analysis/capture/capture.hpp"
