#pragma once

#include "experiments/report/document.hpp"
#include "internal/experiments/report/formats/text_table.hpp"
#include "schemes/support/text.hpp"
