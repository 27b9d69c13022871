#pragma once

#include "internal/attack/campaign/result.hpp"
#include "oracle/stored_json.hpp"
#include "schemes/support/bytes.hpp"
