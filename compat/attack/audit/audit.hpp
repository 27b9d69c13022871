#pragma once

#include "attack/audit/capture.hpp"
#include "attack/audit/exposure.hpp"
#include "internal/analysis/audit/audit.hpp"
#include "schemes/prehash.hpp"
