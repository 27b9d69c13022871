#pragma once

#include "internal/oracle/conversation.hpp"
#include "oracle/resp.hpp"
#include "oracle/state.hpp"
