#pragma once

#include "internal/oracle/client.hpp"
#include "oracle/ledger.hpp"
#include "oracle/protocol.hpp"
#include "oracle/resp.hpp"
#include "schemes/message.hpp"
