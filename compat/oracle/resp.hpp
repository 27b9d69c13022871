#pragma once

#include "internal/oracle/resp.hpp"
#include "oracle/socket.hpp"
