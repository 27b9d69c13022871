#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/campaign/prediction.hpp"
