#pragma once

#include "internal/support/version.hpp"
