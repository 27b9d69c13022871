#pragma once

#include "internal/support/text.hpp"
