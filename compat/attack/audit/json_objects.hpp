#pragma once

#include "attack/audit/line_reader.hpp"
#include "internal/analysis/capture/json_objects.hpp"
