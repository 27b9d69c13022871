#pragma once

#include "attack/campaign/definition.hpp"
#include "attack/campaign/result.hpp"
#include "internal/attack/campaign/folder.hpp"
