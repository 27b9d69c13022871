#pragma once

#include "internal/support/bytes.hpp"
