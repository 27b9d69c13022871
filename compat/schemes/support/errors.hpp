#pragma once

#include "internal/support/errors.hpp"
