#pragma once

#include "internal/support/stored_json.hpp"
#include "schemes/support/files.hpp"
