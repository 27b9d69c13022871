#pragma once

#include "internal/analysis/capture/line_reader.hpp"
#include "schemes/support/files.hpp"
