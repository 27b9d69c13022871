#pragma once

#include "attack/servers/child_server.hpp"
#include "internal/attack/campaign/servers/private_oracle.hpp"
#include "oracle/socket.hpp"
#include "schemes/kernels/backend.hpp"
