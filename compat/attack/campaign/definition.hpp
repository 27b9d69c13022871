#pragma once

#include "attack/oracle_link.hpp"
#include "internal/attack/campaign/definition.hpp"
#include "oracle/stored_json.hpp"
