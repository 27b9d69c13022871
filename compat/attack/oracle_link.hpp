#pragma once

#include "attack/query_messages.hpp"
#include "attack/record.hpp"
#include "internal/attack/core/oracle_link.hpp"
#include "oracle/client.hpp"
#include "schemes/scheme.hpp"
