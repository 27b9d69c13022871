#pragma once

#include "internal/oracle/library_scheme.hpp"
#include "schemes/scheme.hpp"
