#pragma once

#include "internal/attack/core/query_messages.hpp"
#include "schemes/message.hpp"
