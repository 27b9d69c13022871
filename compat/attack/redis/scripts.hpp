#pragma once

#include "internal/attack/campaign/store/scripts.hpp"
