#pragma once

#include "internal/oracle/protocol.hpp"
#include "schemes/support/bytes.hpp"
