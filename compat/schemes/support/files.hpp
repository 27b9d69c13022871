#pragma once

#include "internal/support/files.hpp"
#include "schemes/support/bytes.hpp"
