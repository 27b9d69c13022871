#pragma once

#include "internal/support/base64.hpp"
#include "schemes/support/bytes.hpp"
