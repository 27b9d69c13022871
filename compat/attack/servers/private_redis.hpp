#pragma once

#include "attack/redis/address.hpp"
#include "attack/servers/child_server.hpp"
#include "internal/attack/campaign/servers/private_redis.hpp"
#include "schemes/support/files.hpp"
