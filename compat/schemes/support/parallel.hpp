#pragma once

#include "internal/support/parallel.hpp"
