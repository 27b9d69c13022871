#pragma once

#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/folder.hpp"
#include "attack/campaign/prediction.hpp"
#include "internal/attack/campaign/forge.hpp"
