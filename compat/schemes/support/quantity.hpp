#pragma once

#include "internal/support/quantity.hpp"
