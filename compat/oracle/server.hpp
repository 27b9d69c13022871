#pragma once

#include "internal/oracle/server.hpp"
#include "oracle/conversation.hpp"
