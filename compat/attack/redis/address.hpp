#pragma once

#include "internal/attack/campaign/store/address.hpp"
#include "oracle/socket.hpp"
